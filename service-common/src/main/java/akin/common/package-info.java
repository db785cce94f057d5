/** What all services share: gRPC on Netty, health, status mapping and metrics. */
@NullMarked
package akin.common;

import org.jspecify.annotations.NullMarked;
