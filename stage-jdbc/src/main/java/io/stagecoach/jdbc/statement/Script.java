package io.stagecoach.jdbc.statement;

import io.stagecoach.api.StageException;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Sql;
import io.stagecoach.jdbc.template.SqlTemplate;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The statements of a stage, checked without being shown to the server.
 *
 * @param commitsByItself whether one of them may end the transaction, as CREATE TABLE does on MySQL
 */
record Script(List<Sql> statements, boolean commitsByItself) {
    private static final String OPTION = "statement";
    private static final String COMMENTS = "(?is)(?:\\s|\\(|(?:--|#)[^\\n]*+|/\\*(?![!M]).*?\\*/)*+";
    private static final Pattern CONTROL = Pattern.compile(
            COMMENTS
                    + "(?:(?:begin|start|commit|end|rollback|abort|savepoint|release|xa)\\b|prepare\\s+transaction|set\\s[^=]*autocommit)");
    private static final Pattern TRANSACTIONAL = Pattern.compile(
            COMMENTS + "(?:insert|update|delete|merge|replace|upsert|select|with|values|call|do|set)\\b");

    static Script of(Session session, SqlStage.Config config) throws SQLException {
        List<Sql> statements = SqlTemplate.withParameters(config.statement(), session.syntax(), OPTION);
        if (statements.isEmpty()) {
            throw refuse("is empty");
        }
        long marks = statements.stream()
                .flatMap(sql -> sql.values().stream())
                .filter(SqlTemplate.Blank.class::isInstance)
                .count();
        if (marks != config.parameters().size()) {
            throw refuse("has " + marks + " ? outside quotes, and `parameters` names "
                    + config.parameters().size());
        }
        if (statements.stream().anyMatch(sql -> CONTROL.matcher(sql.text()).lookingAt())) {
            throw refuse("may not begin or end a transaction: its effects commit with the run");
        }
        boolean commits = !session.dialect().rollsBackDefinitions()
                && !statements.stream()
                        .allMatch(sql -> TRANSACTIONAL.matcher(sql.text()).lookingAt());
        if (commits && config.moment() == SqlStage.When.EACH_ROW) {
            throw refuse("would commit by itself on this database, so it can't run for each row");
        }
        return new Script(statements, commits);
    }

    private static StageException refuse(String problem) {
        return new StageException("bad-sql", "`" + OPTION + "` " + problem).atOption(OPTION);
    }
}
