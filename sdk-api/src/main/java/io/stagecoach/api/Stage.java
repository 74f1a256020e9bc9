package io.stagecoach.api;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a {@link Source}, {@link Processor} or {@link io.stagecoach.api.Target} available to pipelines.
 *
 * <p>The class is public and has one public constructor, which takes any of: a public record of options, and a
 * {@link Context}. The constructor only keeps them, since {@code check} constructs stages too.
 *
 * <p>Each component of the record is an option, described by its {@code @param} Javadoc. Its type is one of
 * {@code String}, {@code boolean}, {@code int}, {@code long}, {@code double}, {@code BigDecimal}, {@code Duration},
 * {@code Path}, {@code URI}, {@code Charset}, {@link Secret}, {@link Template}, {@link Keys}, an enum, another such
 * record, a {@code List} or a {@code Map} from {@code String} to one of these, or {@code Object} for whatever the
 * pipeline holds, as text, lists and maps. An option is required unless it has a {@link Default} or is an
 * {@code Optional}, {@code @Nullable}, a {@code boolean} (false), a list or map (empty), or a record with no required
 * option (its defaults). A pipeline may give such a record as {@code true} or {@code false} if it is an
 * {@code Optional} or {@code @Nullable}. A relative path starts at the pipeline file. The record's constructor may
 * refuse a combination with {@code IllegalArgumentException}.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Stage {
    /** The stage's {@code type} in a pipeline: lower-case letters and digits, joined by hyphens. */
    String name();
}
