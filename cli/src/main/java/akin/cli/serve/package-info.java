/** The commands that run services. */
@NullMarked
package akin.cli.serve;

import org.jspecify.annotations.NullMarked;
