/** Who may call a service: API keys with roles, TLS, and mutual TLS between services. */
@NullMarked
package akin.common.security;

import org.jspecify.annotations.NullMarked;
