package akin.router;

import static akin.common.Errors.invalid;

import akin.common.Neighbors;
import akin.engine.search.Neighbor;
import akin.internal.v1.PageToken;
import akin.internal.v1.QueryRecord;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import com.google.protobuf.InvalidProtocolBufferException;
import org.jspecify.annotations.Nullable;

/**
 * The tokens of paged searches. One holds the last key of its page and a fingerprint of its query,
 * so any router can go on from it.
 */
final class PageTokens {
  /** The encoding of all page tokens. */
  static final BaseEncoding TEXT = BaseEncoding.base64Url().omitPadding();

  private PageTokens() {}

  static String after(Neighbor last, long collection, QueryRecord query) {
    return TEXT.encode(
        PageToken.newBuilder()
            .setFingerprint(fingerprint(collection, query))
            .setLast(Neighbors.toKey(last))
            .build()
            .toByteArray());
  }

  /** Returns the key to go on after, or null for an empty token. */
  static @Nullable Neighbor parse(String text, long collection, QueryRecord query) {
    if (text.isEmpty()) {
      return null;
    }
    if (query.hasApproximation()) {
      throw invalid("pages are always exact; drop the page token or the approximation");
    }
    PageToken token;
    try {
      token = PageToken.parseFrom(TEXT.decode(text));
    } catch (InvalidProtocolBufferException | IllegalArgumentException e) {
      throw invalid("the page token is not one that a search returned");
    }
    if (token.getFingerprint() != fingerprint(collection, query) || !token.hasLast()) {
      throw invalid(
          "the page token is not from this query and collection, or the query's example has changed");
    }
    return Neighbors.toNeighbor(token.getLast());
  }

  private static long fingerprint(long collection, QueryRecord query) {
    byte[] ranking = query.toBuilder().clearPlan().clearExplain().build().toByteArray();
    return collection ^ Hashing.farmHashFingerprint64().hashBytes(ranking).asLong();
  }
}
