package io.stagecoach.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stagecoach.testservers.Database;
import io.stagecoach.testservers.Servers;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** One of the jobs in {@code datax/jobs.txt}, with what it starts from and what is compared afterwards. */
record JobCase(String name, Map<String, String> parts) {
    private static final Pattern COUNT = Pattern.compile("(?m)^(\\S+总数) *: *(\\d+)");

    /** Runs a job's file. */
    interface Runner {
        Installation.Result run(Path job, Map<String, String> passwords) throws Exception;
    }

    static List<JobCase> all() throws IOException {
        List<JobCase> cases = new ArrayList<>();
        for (String text :
                Files.readString(Path.of("src/test/resources/datax/jobs.txt")).split("\n== ", -1)) {
            List<String> pieces = List.of(text.split("(?m)^-- ", -1));
            Map<String, String> parts = new LinkedHashMap<>();
            pieces.stream()
                    .skip(1)
                    .map(piece -> piece.split("\n", 2))
                    .forEach(part -> parts.put(part[0], part[1].strip()));
            cases.add(new JobCase(pieces.get(0).strip(), parts));
        }
        return cases.subList(1, cases.size());
    }

    /** The exit status, the summary's counts, the queries' rows and the files that were written, as text. */
    String outcome(Path folder, Runner runner) throws Exception {
        String job = "{\"core\": {\"container\": {\"job\": {\"sleepInterval\": 100}}},\n" + parts.get("job") + "}";
        Map<String, Database> databases = new TreeMap<>();
        try {
            Map<String, String> passwords = new HashMap<>();
            for (String server : List.of("mysql", "postgres")) {
                if (parts.containsKey(server)) {
                    boolean mysql = server.equals("mysql");
                    Database database = (mysql ? Servers.mysql() : Servers.postgres()).newDatabase();
                    databases.put(server, database);
                    database.execute(parts.get(server).lines().toArray(String[]::new));
                    job = job.replace(
                                    mysql ? "MY_LOGIN" : "PG_LOGIN",
                                    DataXIT.login(database.user(), database.password()))
                            .replace(
                                    mysql ? "MY_URL" : "PG_URL",
                                    database.url() + (mysql ? "?useSSL=false&allowPublicKeyRetrieval=true" : ""));
                    for (String end : List.of("reader", "writer")) {
                        if (job.contains(server + (mysql ? "" : "ql") + end)) {
                            passwords.put(end.toUpperCase(Locale.ROOT) + "_PASSWORD", database.password());
                        }
                    }
                }
            }
            writeFiles(Files.createDirectories(folder.resolve("in")));
            Installation.Result result = runner.run(
                    Files.writeString(folder.resolve("job.json"), job.replace("DIR/", folder + "/")), passwords);
            StringBuilder outcome = new StringBuilder("status " + result.status() + "\n");
            COUNT.matcher(result.out())
                    .results()
                    .forEach(count -> outcome.append(count.group(1) + " " + count.group(2) + "\n"));
            databases.forEach((server, database) -> parts.getOrDefault("show-" + server, "")
                    .lines()
                    .flatMap(query -> database.rows(query).stream())
                    .forEach(row -> outcome.append(row).append('\n')));
            Files.writeString(folder.resolve("log"), result.out() + result.err());
            return outcome + readFiles(folder.resolve("out"));
        } finally {
            databases.values().forEach(Database::close);
        }
    }

    private void writeFiles(Path folder) throws IOException {
        for (Map.Entry<String, String> part : parts.entrySet()) {
            if (part.getKey().startsWith("file ")) {
                Path file = folder.resolve(part.getKey().substring("file ".length()))
                        .normalize();
                Files.createDirectories(file.getParent());
                try (OutputStream out = packing(file)) {
                    out.write((part.getValue() + "\n").getBytes(UTF_8));
                }
            }
        }
    }

    private static OutputStream packing(Path file) throws IOException {
        OutputStream out = Files.newOutputStream(file);
        if (file.toString().endsWith(".zip")) {
            ZipOutputStream zip = new ZipOutputStream(out);
            zip.putNextEntry(new ZipEntry("rows.txt"));
            return zip;
        }
        return file.toString().endsWith(".gz") ? new GZIPOutputStream(out) : out;
    }

    private String readFiles(Path folder) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.exists(folder) ? Files.list(folder) : Stream.empty()) {
            for (Path file : files.sorted().toList()) {
                boolean packed = parts.get("job").matches("(?s).*txtfilewriter.*gzip.*");
                try (InputStream in =
                        packed ? new GZIPInputStream(Files.newInputStream(file)) : Files.newInputStream(file)) {
                    text.append("file " + file.getFileName().toString().replaceAll("__[\\da-f_]{36}$", "__UUID") + "\n")
                            .append(new String(
                                    in.readAllBytes(),
                                    parts.get("job").contains("GBK") ? Charset.forName("GBK") : UTF_8));
                }
            }
        }
        return text.toString();
    }

    @Override
    public String toString() {
        return name;
    }
}
