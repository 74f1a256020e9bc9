package io.stagecoach.security;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The form in which grants travel to a child process of the same installation. */
final class GrantsFormat {
    private GrantsFormat() {}

    static byte[] write(Grants grants) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        Bounds bounds = grants.bounds;
        try {
            out.writeUTF(bounds.policyName);
            out.writeBoolean(bounds.limit != null);
            write(bounds.limit == null ? List.of() : bounds.limit, out);
            List<Bounds.Protected> files = List.copyOf(bounds.files);
            out.writeInt(files.size());
            for (Bounds.Protected file : files) {
                out.writeUTF(file.path().toString());
                out.writeBoolean(file.hidden());
                out.writeUTF(file.what());
            }
            write(grants.given, out);
            write(grants.fromOptions, out);
            out.writeUTF(grants.blockHeader);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    static Grants read(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        String policyName = in.readUTF();
        boolean limited = in.readBoolean();
        List<Grant> limit = grants(in);
        Bounds bounds = new Bounds(policyName, limited ? limit : null);
        for (int left = in.readInt(); left > 0; left--) {
            bounds.files.add(new Bounds.Protected(Path.of(in.readUTF()), in.readBoolean(), in.readUTF()));
        }
        return new Grants(grants(in), grants(in), bounds, in.readUTF());
    }

    private static void write(List<Grant> grants, DataOutputStream out) throws IOException {
        out.writeInt(grants.size());
        for (Grant grant : grants) {
            List<Object> parts = partsOf(grant);
            out.writeInt(parts.size());
            for (Object part : parts) {
                out.writeUTF(part.toString());
            }
        }
    }

    /** The sort of grant, three values, and its actions. */
    private static List<Object> partsOf(Grant grant) {
        List<Object> parts = new ArrayList<>();
        if (grant instanceof FileGrant file) {
            Collections.addAll(parts, "file", file.path(), file.reach(), "");
            parts.addAll(file.actions());
        } else if (grant instanceof PatternGrant pattern) {
            String spelled = Objects.toString(pattern.spelledFolder(), "");
            Collections.addAll(parts, "pattern", pattern.folder(), spelled, pattern.glob());
            parts.addAll(pattern.actions());
        } else if (grant instanceof SocketGrant socket) {
            Collections.addAll(parts, "socket", socket.host(), socket.firstPort(), socket.lastPort());
            parts.addAll(socket.actions());
        } else if (grant instanceof NamedGrant named) {
            Collections.addAll(parts, "named", named.kind(), named.pattern(), "");
        } else {
            Collections.addAll(parts, "all", "", "", "");
        }
        return parts;
    }

    private static List<Grant> grants(DataInputStream in) throws IOException {
        List<Grant> grants = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            List<String> parts = new ArrayList<>();
            for (int size = in.readInt(); parts.size() < size; ) {
                parts.add(in.readUTF());
            }
            grants.add(grant(parts));
        }
        return grants;
    }

    private static Grant grant(List<String> parts) throws IOException {
        String first = parts.get(1);
        String second = parts.get(2);
        String third = parts.get(3);
        return switch (parts.get(0)) {
            case "file" -> new FileGrant(Path.of(first), Reach.valueOf(second), actions(FileAction.class, parts));
            case "pattern" ->
                new PatternGrant(
                        Path.of(first),
                        second.isEmpty() ? null : Path.of(second),
                        third,
                        actions(FileAction.class, parts));
            case "socket" ->
                new SocketGrant(
                        first,
                        Integer.parseInt(second),
                        Integer.parseInt(third),
                        actions(SocketAccess.Action.class, parts));
            case "named" -> new NamedGrant(NamedAccess.Kind.valueOf(first), second);
            case "all" -> new AllGrant();
            default -> throw new IOException("these are not grants");
        };
    }

    private static <A extends Enum<A>> Set<A> actions(Class<A> type, List<String> parts) {
        Set<A> actions = new HashSet<>();
        for (String name : parts.subList(4, parts.size())) {
            actions.add(Enum.valueOf(type, name));
        }
        return Set.copyOf(actions);
    }
}
