/** The public API: validation, and the calls that fan out over the cluster. */
@NullMarked
package akin.router;

import org.jspecify.annotations.NullMarked;
