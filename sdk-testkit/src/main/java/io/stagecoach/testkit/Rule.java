package io.stagecoach.testkit;

import java.util.List;
import org.opentest4j.TestAbortedException;

/** What the suites hold a stage to, and what its author can do about each. */
enum Rule {
    ENDS(
            "A source ends: after its last row it calls noMoreData().",
            "Carry on from the offset that produce() is given, or from a cursor that you keep in a field, and call"
                    + " out.noMoreData() when nothing is left. An incremental source calls it when it has caught up."),
    BATCH_SIZE(
            "A source adds at most batchSize rows in one call, and gives the same rows at any batch size.",
            "Stop adding at batchSize. Keep the cursor, or the rest of the page, in a field for the next call. The"
                    + " runtime can only commit and resume between calls."),
    RESUMES(
            "A new instance carries on from any offset that was returned, with no gap and no repeat.",
            "Return the offset after the last row added, and start right after the offset that produce() is given: a new"
                    + " instance knows nothing else. Read in a fixed order. Where you can't resume, return the given"
                    + " offset unchanged."),
    INCREMENTAL(
            "An incremental source gives a row once, however many runs there are.",
            "Return an offset past the last row from the call that ends the run too, and keep each split's name from"
                    + " run to run. If rows may come again as upserts, say so in upserts()."),
    SPLITS(
            "A source's splits cover its data once.",
            "Make the ranges of plan() meet without overlapping, leave the outer ones open, give NULL a split, and read"
                    + " only the split that open() is given."),
    EXPECTED_ROWS(
            "A source gives the rows that its data holds.",
            "Compare with expectedRows(). Text is in quotes here, so 1 and \"1\" differ."),
    TYPES(
            "A source keeps the types of its values.",
            "Pass numbers, dates and truth values on as such, with ResultSet.getObject in place of getString, say,"
                    + " asking it for a java.time class for times. As"
                    + " text they sort wrongly and make text columns. If the data has no types, override"
                    + " holdsOnlyText()."),
    CANCELS(
            "A source stops when it is cancelled.",
            "Let InterruptedException out, look at Context.isCancelled() in long loops, and override cancel() to end"
                    + " what an interrupt does not: cancel the statement, or close the socket. cancel() comes from"
                    + " another thread, so it must not wait for a lock that produce() holds."),
    FAILURES(
            "A stage lets its failures out.",
            "Don't catch an exception only to print it: the run then succeeds with rows missing. Let it out, or throw"
                    + " a StageException that says what to do, or give the row to Context.reject."),
    THREADS(
            "A stage leaves no thread behind.",
            "End threads and shut executors down in close(), which every instance gets, also after a failure."),
    CONNECTIONS(
            "A stage leaves no connection or file open.",
            "Open it once, in open(), keep it in a field, and close it in close(), which every instance gets, also after"
                    + " a failure. What describe(), plan() or check() opens must be closed too."),
    ANY_BATCH_SIZE(
            "A processor gives the same result at any batch size.",
            "Let nothing depend on where a batch starts or ends. What spans rows belongs in a field of a"
                    + " StatefulProcessor, which emits the rest in finish(). If a field differs from run to run, name it"
                    + " in varyingFields()."),
    ACCOUNTS(
            "A processor accounts for every row: it passes it on or rejects it.",
            "Add each row once, or give it to Context.reject. If the stage is meant to filter or multiply rows, say so"
                    + " in rowCount()."),
    STATE(
            "A processor gives the same result when the run fails and resumes.",
            "A resumed run has new instances. Implement StatefulProcessor, and put all that you remember into"
                    + " saveState() and restoreState()."),
    WRITES(
            "A target writes each row once.",
            "Write every row of every batch, and send on in flush() whatever write() kept. Check also that written()"
                    + " reads the place that stage() names."),
    ORDER(
            "A target applies operations in the order in which they come.",
            "Look at each row's operation(). Don't gather a batch by kind of operation: when the kind changes, send"
                    + " what you hold first."),
    ABORTS(
            "A target that promises ATOMIC or EXACTLY_ONCE leaves nothing of a run that fails before its commit.",
            "Make rows visible only in commit(), and undo them in abort(); with JDBC, turn auto-commit off. If that"
                    + " can't be done, promise AT_LEAST_ONCE or IDEMPOTENT."),
    BAD_ROWS(
            "A target rejects a row that it can't write, and writes the others.",
            "Give that row, and only that, to Context.reject, by the end of flush(). When a whole batch is refused, roll"
                    + " it back and try its rows one by one."),
    RECOVERS(
            "A target recovers from failures as its Guarantee says.",
            "Make rows durable by the end of commit(), and keep them when open() gets a Load that is resumed(). For"
                    + " EXACTLY_ONCE, store the checkpoint in the same transaction as the rows and return it from"
                    + " recover(). Otherwise promise less in guarantee().");

    private final String statement;
    private final String advice;

    Rule(String statement, String advice) {
        this.statement = statement;
        this.advice = advice;
    }

    String statement() {
        return statement;
    }

    /** The failure of a stage that was seen to break this rule. */
    AssertionError broken(String seen) {
        return new AssertionError(statement + "\n  Seen: " + seen + "\n  To mend it: " + advice + "\n");
    }

    /** Ends a test without a verdict. It prints the reason too, since build tools only count such tests. */
    TestAbortedException skipped(Object suite, String reason) {
        String message = "Not checked by " + suite.getClass().getSimpleName() + ": " + statement + " " + reason;
        System.err.println(message);
        return new TestAbortedException(message);
    }

    /** The outcome of a run that had to succeed under this rule. */
    Outcome requireSuccess(Outcome outcome, String circumstance) {
        if (!outcome.isSuccess()) {
            throw broken(circumstance + ", the run failed: " + outcome.message());
        }
        return outcome;
    }

    /** Fails unless the two lists hold the same rows, in any order. */
    void requireSame(List<String> expected, List<String> actual, String circumstance) {
        Rows.difference(expected, actual).ifPresent(difference -> {
            throw broken(circumstance + ", these rows were" + difference);
        });
    }
}
