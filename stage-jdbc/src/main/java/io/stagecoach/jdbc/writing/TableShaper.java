package io.stagecoach.jdbc.writing;

import io.stagecoach.api.Batch;
import io.stagecoach.api.Context;
import io.stagecoach.api.ErrorFields;
import io.stagecoach.api.Field;
import io.stagecoach.api.Schema;
import io.stagecoach.api.StageException;
import io.stagecoach.api.Type;
import io.stagecoach.jdbc.dialect.Definitions;
import io.stagecoach.jdbc.dialect.Session;
import io.stagecoach.jdbc.dialect.Table;
import io.stagecoach.jdbc.dialect.TableColumn;
import io.stagecoach.jdbc.dialect.TableName;
import io.stagecoach.jdbc.naming.Survey;
import io.stagecoach.jdbc.naming.TableFinder;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Finds the table that a load writes, and makes or widens it as the options allow. */
final class TableShaper {
    private final Survey survey;
    private final Session session;
    private final Intake intake;
    private final Context context;
    private final Schema described;
    private final TableChanges changes;
    private final RunNotes notes;
    private final Gaps gaps;

    /** The latest fields for which the table is known to have all the columns that it will get. */
    private Schema fitting = Schema.UNKNOWN;

    /** The places among those fields of the ones whose column's type is a guess, and those columns. */
    private final Map<Integer, TableColumn> guessed = new HashMap<>();

    /** @param hasWork whether the session's transaction holds anything that a commit would make last */
    TableShaper(Survey survey, BooleanSupplier hasWork, Intake intake, Context context) {
        this.survey = survey;
        this.session = survey.session();
        this.intake = intake;
        this.context = context;
        this.described = intake.load().dataset().schema();
        this.changes = new TableChanges(survey, hasWork, intake.config(), context);
        this.notes = new RunNotes(context);
        this.gaps = new Gaps(intake, context);
    }

    /** Readies a writer's new session. */
    static void ready(Session session, TargetConfig config) {
        try {
            if (mayShape(config)) {
                session.dialect().definitions(session).seeOthers();
            }
        } catch (SQLException e) {
            throw session.failure("can't set up the session", null, e);
        }
    }

    /** Whether the table has yet to be made, from the first rows. */
    static boolean isPending(Table table) {
        return table.columns().isEmpty();
    }

    /** The table as the load will meet it, once its fields are known to fit. It changes nothing. */
    Table check(NewTables run) throws SQLException {
        Table table = locate();
        run.add(table, intake);
        // A commit that an earlier run left in the journal may add columns before the load opens.
        if (!isPending(table) && intake.config().newFields() != TargetConfig.NewFields.ADD) {
            survey.noteLocated(intake.config().table(), intake.load().dataset().name(), table);
        }
        if (intake.config().writers() > 1
                && (isPending(table) || intake.config().newFields() == TargetConfig.NewFields.ADD)) {
            throw new StageException(
                            "create-refused", "only a lone writer can create " + table.name() + " or add columns to it")
                    .atOption("writers");
        }
        if (isPending(table)) {
            context.share(newTableNote(), table.name().schema());
            changes.requireRightToCreate(table.name());
            if (!described.isKnown()) {
                return table;
            }
            table = changes.planCreation(table.name(), columnsFor(intake.renamed(described)));
        } else if (described.isKnown()) {
            FieldMapping mapping = intake.mapping(described, table);
            mapping.checkTypes(session.dialect(), context.conversion());
            gaps.check(table, mapping);
            table = changes.planAddition(table, added(mapping));
        }
        intake.check(table);
        return table;
    }

    /** The table, in the load's transaction; {@linkplain #isPending pending} if it waits for the first rows. */
    Table open() throws SQLException {
        Optional<Table> checked = survey.takeLocated(
                intake.config().table(), intake.load().dataset().name());
        Table table = checked.isPresent() ? checked.get() : locate();
        if (!described.isKnown()) {
            return table;
        }
        return isPending(table)
                ? changes.create(table.name(), columnsFor(intake.renamed(described)))
                : changes.add(table, added(intake.mapping(described, table)));
    }

    /** Makes a missing table for `before`, which may well name it. */
    void precede() {
        try {
            if (intake.config().before().isPresent()
                    && context.shared(newTableNote()).isPresent()) {
                open();
            }
        } catch (SQLException e) {
            throw session.failure("can't create the table", "create", e);
        }
    }

    /** Whether the table can take the batch as it is. This does not use the session. */
    boolean takes(Table table, Batch batch) {
        if (isPending(table)
                || (!batch.schema().equals(fitting)
                        && grows()
                        && !lacking(table, batch).isEmpty())) {
            return false;
        }
        gaps.watch(table, batch);
        if (!batch.schema().equals(fitting)) {
            FieldMapping mapping = intake.mapping(batch.schema(), table);
            if (!added(mapping).isEmpty()) {
                return false;
            }
            fitting = batch.schema();
            guessed.clear();
            for (FieldMapping.Pair pair : mayShape(intake.config()) ? mapping.pairs() : List.<FieldMapping.Pair>of()) {
                if (notes.has(guessNote(table, pair.column().name()))) {
                    guessed.put(pair.field(), pair.column());
                }
            }
        }
        return outgrown(batch).isEmpty();
    }

    /** Makes or widens a table that does not {@linkplain #takes take} the batch. The session must be free. */
    Table reshape(Table table, Batch batch) throws SQLException {
        if (batch.schema().equals(fitting)) {
            fitting = Schema.UNKNOWN;
            Table widened = changes.widen(table, outgrown(batch));
            return takes(widened, batch) ? widened : failToWiden(widened);
        }
        Schema fields = intake.renamed(batch.schema());
        List<Field> wanted = isPending(table) ? fields.fields() : lacking(table, batch);
        List<Field> columns = new ArrayList<>();
        Definitions definitions = survey.definitions();
        for (Field field : wanted) {
            boolean known = !field.declaration().isEmpty() || intake.load().errorRows();
            if (!known) {
                notes.add(guessNote(table, definitions.cut(field.name())));
            }
            columns.add(
                    known
                            ? field.withNullable(true)
                            : Field.of(
                                    field.name(),
                                    Guesses.first(
                                            batch.column(fields.indexOf(field.name())),
                                            definitions.hasUntypedColumns())));
        }
        Table shaped = isPending(table)
                ? changes.create(table.name(), columnsFor(Schema.of(columns).withKey(fields.key())))
                : changes.add(table, plain(columns));
        return takes(shaped, batch) || !batch.schema().equals(fitting) ? shaped : reshape(shaped, batch);
    }

    private static Table failToWiden(Table table) {
        throw new StageException("column-too-narrow", "the columns of " + table.name() + " can't be made any wider");
    }

    private static boolean mayShape(TargetConfig config) {
        return config.create() || config.newFields() == TargetConfig.NewFields.ADD;
    }

    private List<Field> outgrown(Batch batch) {
        List<Field> wider = new ArrayList<>();
        guessed.forEach((place, column) ->
                Guesses.wider(column, batch.column(place)).ifPresent(type -> wider.add(Field.of(column.name(), type))));
        return wider;
    }

    /** Whether the run makes the table from its first rows, which need not have had every field. */
    private boolean grows() {
        return intake.config().newFields() == TargetConfig.NewFields.AUTO
                && !described.isKnown()
                && context.shared(newTableNote()).isPresent();
    }

    /** The batch's fields that are to get a column. */
    private List<Field> lacking(Table table, Batch batch) {
        return added(
                grows()
                        ? new FieldMapping(
                                intake.renamed(batch.schema()),
                                table,
                                TargetConfig.NewFields.ADD,
                                intake.load().errorRows())
                        : intake.mapping(batch.schema(), table));
    }

    private List<Field> added(FieldMapping mapping) {
        return plain(mapping.wanted());
    }

    /** The columns and key of a new table. */
    private Schema columnsFor(Schema fields) {
        List<String> key = intake.load().errorRows() && intake.config().keys().isEmpty() ? List.of() : fields.key();
        intake.config().keys().ifPresent(keys -> {
            if (keys.own().size() != key.size()) {
                throw new StageException(
                                "key-missing", "the key " + keys.own() + " is not among the fields " + fields.names())
                        .atOption("keys");
            }
        });
        Schema columns = Schema.of(plain(fields.fields()));
        // Only rows tell whether any of them is a change.
        return (intake.load().errorRows() && ErrorFields.areIn(columns)
                        ? columns.with(List.of(Field.of(ErrorFields.OPERATION, Type.TEXT)))
                        : columns)
                .withKey(key);
    }

    /** An error row may be one because a value is not of its field's type, so its columns are text. */
    private List<Field> plain(List<Field> fields) {
        return intake.load().errorRows()
                ? fields.stream()
                        .map(field -> Field.of(field.name(), Type.TEXT))
                        .toList()
                : fields;
    }

    private Table locate() throws SQLException {
        String option = intake.config().table();
        String dataset = intake.load().dataset().name();
        if (!intake.config().create()) {
            // `columns` does not go with `create`.
            String cure = intake.config().columns().isEmpty() ? " To have the run make it, set `create: true`." : "";
            return TableFinder.find(survey, option, dataset, cure);
        }
        Definitions definitions = survey.definitions();
        List<TableName> readings = TableFinder.readings(option, dataset).stream()
                .map(name -> new TableName(name.schema(), definitions.cut(name.name())))
                .toList();
        // One that was missing when the run began must not be taken for a new neighbour that differs in case.
        boolean isNew = context.shared(newTableNote()).isPresent();
        boolean ruledOut = survey.rulesOut(readings);
        Optional<Table> found = isNew || ruledOut ? Optional.empty() : TableFinder.lookUp(survey, readings);
        if (found.isPresent()) {
            return found.get();
        }
        TableName name = TableFinder.place(survey, readings);
        Optional<Table> placed = ruledOut ? Optional.empty() : survey.catalog().find(name);
        if (placed.isEmpty()) {
            survey.noteMissingTable();
        }
        return placed.orElse(new Table(name, List.of(), List.of(), 0, Set.of()));
    }

    private String newTableNote() {
        return "new table " + intake.load().dataset().name();
    }

    private static String guessNote(Table table, String column) {
        return "guessed " + table.name() + "\0" + column;
    }
}
