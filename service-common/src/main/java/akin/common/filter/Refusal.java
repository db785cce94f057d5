package akin.common.filter;

/**
 * Ends an evaluation that is beyond a limit. It is an Error because CEL makes each Exception a
 * value, which {@code &&} and {@code ||} may discard, and which would silently drop the item.
 */
final class Refusal extends Error {
  Refusal(String reason) {
    super(reason, null, false, false);
  }
}
