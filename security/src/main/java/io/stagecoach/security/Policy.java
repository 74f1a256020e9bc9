package io.stagecoach.security;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What an operator allows each library, read from a file in the syntax of Java policy files. */
public final class Policy {
    private final String name;
    private final List<Block> blocks;

    /** One {@code grant ... { ... };} of the file. */
    record Block(Codebase codebase, List<Grant> grants) {}

    private Policy(String name, List<Block> blocks) {
        this.name = name;
        this.blocks = blocks;
    }

    /** The policy that grants nothing. */
    public static Policy empty() {
        return new Policy("the policy file", List.of());
    }

    /**
     * Reads a policy file.
     *
     * @param properties values for <code>${name}</code>; other names are looked up among the system properties
     * @throws PolicyException if the file can't be read or holds a mistake
     */
    public static Policy read(Path file, Map<String, String> properties) {
        String text;
        try {
            text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
        } catch (NoSuchFileException e) {
            throw new PolicyException(file, "the policy file does not exist", e);
        } catch (AccessDeniedException e) {
            throw new PolicyException(file, "this user may not read the policy file", e);
        } catch (IOException e) {
            throw new PolicyException(file, "can't read the policy file: " + e.getMessage(), e);
        }
        return new Policy(file.toString(), new PolicyParser(new PolicyTokenizer(file, text), properties).blocks());
    }

    /** The rights of the library whose jars are in {@code libraryFolder/lib}. They include reading that folder. */
    public Grants grantsFor(Path libraryFolder) {
        Path folder = libraryFolder.toAbsolutePath().normalize();
        Path realFolder = RealPaths.of(libraryFolder);
        List<Grant> grants = new ArrayList<>();
        for (Block block : blocks) {
            if (block.codebase().covers(folder) || block.codebase().covers(realFolder)) {
                grants.addAll(block.grants());
            }
        }
        return new Grants(grants, name, "grant codebase " + PolicyTokenizer.quote(Codebase.urlOf(folder)))
                .withReadable(realFolder);
    }
}
