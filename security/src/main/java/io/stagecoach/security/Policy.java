package io.stagecoach.security;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** What an operator allows each library and any pipeline, read from files in the syntax of Java policy files. */
public final class Policy {
    private static final String POLICY_FILES = "the policy";
    private static final int MAX_FILE_BYTES = 1 << 20;

    /** What a hidden file is called if pipelines may still take its text in. */
    public static final String SECRET_FILE = "a file that a pipeline takes secrets from";

    private final List<Block> blocks;
    private final Bounds bounds;

    /**
     * One block of a file.
     *
     * @param codebase null for a {@code limit}
     * @param isolation null unless it is an {@code isolate} block
     */
    record Block(
            @Nullable Codebase codebase,
            List<Grant> grants,
            @Nullable MemoryCap isolation) {
        boolean covers(Path libraryFolder) {
            return codebase != null
                    && (codebase.covers(libraryFolder.toAbsolutePath().normalize())
                            || codebase.covers(RealPaths.of(libraryFolder)));
        }
    }

    private Policy(String name, List<Block> blocks) {
        this(name, blocks, new CopyOnWriteArrayList<>());
    }

    private Policy(String name, List<Block> blocks, List<Bounds.Protected> files) {
        List<Grant> limit = null;
        for (Block block : blocks) {
            if (block.codebase() == null) {
                limit = limit == null ? new ArrayList<>() : limit;
                limit.addAll(block.grants());
            }
        }
        this.blocks = blocks;
        this.bounds = new Bounds(name, limit, files);
    }

    /** The policy that grants nothing. */
    public static Policy empty() {
        return new Policy("the policy file", List.of());
    }

    /** The properties that an installation's policy files may use, beside the system's. */
    public static Map<String, String> properties(Path home) {
        return Map.of("stagecoach.home", home.toString(), "sdc.dist.dir", home.toString());
    }

    /**
     * Reads {@code etc/security.policy} and {@code etc/policy.d/*.policy}, as far as they exist, and protects them.
     *
     * @throws PolicyException if a file can't be read or holds a mistake
     */
    public static Policy ofInstallation(Path home) {
        return empty().reread(home);
    }

    /**
     * Reads an installation's policy files as they are now. What either policy protects, now or later, both do.
     *
     * @throws PolicyException if a file can't be read or holds a mistake
     */
    public Policy reread(Path home) {
        Path main = home.resolve("etc").resolve("security.policy");
        Path folder = main.resolveSibling("policy.d");
        List<Path> files = new ArrayList<>();
        // A file that can't be seen, or a link that leads nowhere, may hold a limit, so it is not taken for absent.
        if (!Files.notExists(main, LinkOption.NOFOLLOW_LINKS)) {
            files.add(main);
        }
        if (!Files.notExists(folder, LinkOption.NOFOLLOW_LINKS)) {
            files.addAll(policyFilesIn(folder));
        }
        List<Block> blocks = new ArrayList<>();
        for (Path file : files) {
            blocks.addAll(blocksOf(file, properties(home)));
        }
        Policy policy = new Policy(main.toString(), blocks, bounds.files);
        policy.hide(main, POLICY_FILES);
        policy.hide(folder, POLICY_FILES);
        for (Path file : files) {
            if (Files.isSymbolicLink(file)) {
                policy.hide(file, POLICY_FILES);
            }
        }
        return policy;
    }

    private static Set<Path> policyFilesIn(Path folder) {
        Set<Path> files = new TreeSet<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                String name = String.valueOf(entry.getFileName());
                if (name.endsWith(".policy") && !name.startsWith(".")) {
                    files.add(entry);
                }
            }
        } catch (IOException e) {
            throw new PolicyException(folder, "this is not a folder that this user may list", e);
        }
        return files;
    }

    /**
     * Reads a policy file, and protects it.
     *
     * @param properties values for <code>${name}</code>; other names are looked up among the system properties
     * @throws PolicyException if the file can't be read or holds a mistake
     */
    public static Policy read(Path file, Map<String, String> properties) {
        Policy policy = new Policy(file.toString(), blocksOf(file, properties));
        policy.hide(file, POLICY_FILES);
        return policy;
    }

    private static List<Block> blocksOf(Path file, Map<String, String> properties) {
        String text;
        try {
            if (Files.size(file) > MAX_FILE_BYTES) {
                throw new IOException("it is larger than 1 MB");
            }
            text = Files.readString(file);
        } catch (CharacterCodingException e) {
            throw new PolicyException(file, "the policy file is not in UTF-8; save it in that encoding", e);
        } catch (NoSuchFileException e) {
            throw new PolicyException(file, "the policy file does not exist", e);
        } catch (AccessDeniedException e) {
            throw new PolicyException(file, "this user may not read the policy file", e);
        } catch (IOException e) {
            throw new PolicyException(file, "can't read the policy file: " + e.getMessage(), e);
        }
        return new PolicyParser(new PolicyTokenizer(file.toString(), text), properties).blocks();
    }

    /**
     * From now on, only a grant that names this file or folder opens it.
     *
     * @param what its name in messages
     */
    public void hide(Path path, String what) {
        bounds.protect(path, true, what);
    }

    /** From now on, only a grant that names this file or folder may change it. Its name may be a star and an ending. */
    public void makeReadOnly(Path path, String what) {
        bounds.protect(path, false, what);
    }

    /** Whether the operator has said what pipelines may name. */
    public boolean hasLimit() {
        return bounds.limit != null;
    }

    /** Hides a file whose text a pipeline takes in, or says why it may not. */
    public Optional<String> admitSecretFile(Path file) {
        Optional<String> refusal = refusalOfFile(file);
        if (refusal.isEmpty() && Files.isRegularFile(file)) {
            hide(file, SECRET_FILE);
        }
        return refusal;
    }

    /** Why a pipeline may not take in a file's text. */
    public Optional<String> refusalOfFile(Path file) {
        FileAccess access = FileAccess.of(RealPaths.of(file), FileAction.READ);
        String refusal = "a pipeline may not " + access.describe() + ".\n";
        for (Bounds.Protected known : bounds.files) {
            if (known.bars(access) && !known.what().equals(SECRET_FILE)) {
                return Optional.of(refusal + "  That touches " + known.what() + ".");
            }
        }
        if (!bounds.isWithinLimit(access)) {
            return Optional.of(refusal + bounds.adviceOnLimit(access.policyLine()));
        }
        return Optional.empty();
    }

    /** Why a pipeline may not take in an environment variable. */
    public Optional<String> refusalOfVariable(String name) {
        Access access = SystemChecks.variable(name);
        return bounds.isWithinLimit(access)
                ? Optional.empty()
                : Optional.of(
                        "a pipeline may not " + access.describe() + ".\n" + bounds.adviceOnLimit(access.policyLine()));
    }

    /** The memory of the child process in which a library must run; nothing if it need not. */
    public Optional<MemoryCap> isolationOf(Path libraryFolder) {
        MemoryCap lowest = null;
        for (Block block : blocks) {
            MemoryCap cap = block.isolation();
            if (cap != null && block.covers(libraryFolder)) {
                lowest = lowest == null ? cap : lowest.within(cap);
            }
        }
        return Optional.ofNullable(lowest);
    }

    /** The rights of the library whose jars are in {@code libraryFolder/lib}. They include reading that folder. */
    public Grants grantsFor(Path libraryFolder) {
        Path folder = libraryFolder.toAbsolutePath().normalize();
        Path realFolder = RealPaths.of(libraryFolder);
        List<Grant> grants = new ArrayList<>();
        for (Block block : blocks) {
            if (block.covers(libraryFolder)) {
                grants.addAll(block.grants());
            }
        }
        return new Grants(grants, List.of(), bounds, "grant codebase " + PolicyTokenizer.quote(Codebase.urlOf(folder)))
                .withReadable(realFolder);
    }
}
