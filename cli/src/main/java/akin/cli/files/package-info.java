/** Reads the files that users name. */
@NullMarked
package akin.cli.files;

import org.jspecify.annotations.NullMarked;
