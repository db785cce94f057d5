/** The files that backups are kept in. */
@NullMarked
package akin.cli.backup;

import org.jspecify.annotations.NullMarked;
