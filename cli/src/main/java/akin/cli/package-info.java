/** The {@code akin} program: its entry point, and the commands that call a router. */
@NullMarked
package akin.cli;

import org.jspecify.annotations.NullMarked;
