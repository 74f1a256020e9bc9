package io.stagecoach.runtime.document;

import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.dataformat.yaml.YAMLAnchorReplayingParser;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import java.io.IOException;
import java.io.Reader;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.ScalarEvent;

/** Makes parsers that follow anchors, and for which only a bare {@code <<} merges. */
final class YamlParsers extends YAMLFactory {
    private static final long serialVersionUID = 1;

    @Override
    protected YAMLParser _createParser(Reader text, IOContext context) {
        return new YAMLAnchorReplayingParser(
                context, _parserFeatures, _yamlParserFeatures, _loaderOptions, _objectCodec, text) {
            // Jackson merges at any scalar with that text, so a quoted one passes through it as a stand-in.
            private final IdentityHashMap<Event, Event> originals = new IdentityHashMap<>();

            @Override
            protected @Nullable Event trackDepth(@Nullable Event event) {
                if (event instanceof ScalarEvent scalar
                        && !scalar.isPlain()
                        && scalar.getValue().equals("<<")) {
                    Event standIn = new ScalarEvent(
                            scalar.getAnchor(),
                            scalar.getTag(),
                            scalar.getImplicit(),
                            "",
                            scalar.getStartMark(),
                            scalar.getEndMark(),
                            scalar.getScalarStyle());
                    originals.put(standIn, scalar);
                    return standIn;
                }
                return super.trackDepth(event);
            }

            @Override
            protected @Nullable Event getEvent() throws IOException {
                Event event = super.getEvent();
                return originals.getOrDefault(event, event);
            }
        };
    }
}
