/** Writes answers, descriptions and progress, for people and as JSON. */
@NullMarked
package akin.cli.output;

import org.jspecify.annotations.NullMarked;
