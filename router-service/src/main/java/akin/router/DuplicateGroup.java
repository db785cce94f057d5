package akin.router;

import akin.common.Chunks;
import akin.common.Outbound;
import akin.router.likeness.Glimpse;
import akin.v1.FindDuplicatesResponse;
import akin.v1.MediaSize;
import akin.v1.Tier;
import com.google.common.base.Utf8;
import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Items that have been found alike so far. The first stands for them all. */
final class DuplicateGroup {
  /** By the pixels of their first items, and then by the bytes. */
  static final Comparator<DuplicateGroup> LARGEST_FIRST =
      Comparator.comparing(
              (DuplicateGroup group) -> group.members.getFirst().size(),
              Comparator.comparingDouble(
                      (MediaSize size) -> (double) size.getWidth() * size.getHeight())
                  .thenComparingLong(MediaSize::getBytes))
          .reversed();

  /** More than a size and its framing take in a message. */
  private static final int SIZE_BYTES = 40;

  record Member(String id, MediaSize size) {}

  /** What a search needs of a picture or clip. The hash tells if its item has changed since. */
  record Look(String sha256, ByteString fingerprint, Glimpse glimpse) {}

  private final List<Member> members = new ArrayList<>(1);
  private final @Nullable Look look;

  DuplicateGroup(@Nullable Look look) {
    this.look = look;
  }

  List<Member> members() {
    return members;
  }

  /** Returns that of the first item; null if it is no picture or clip. */
  @Nullable Look look() {
    return look;
  }

  void send(Tier tier, Outbound<FindDuplicatesResponse> responses) throws InterruptedException {
    boolean continued = false;
    for (Iterator<Member> rest = members.iterator(); rest.hasNext(); continued = true) {
      FindDuplicatesResponse.Builder run =
          FindDuplicatesResponse.newBuilder().setTier(tier).setContinued(continued);
      Chunks.take(rest, member -> Utf8.encodedLength(member.id()) + SIZE_BYTES)
          .forEach(member -> run.addIds(member.id()).addSizes(member.size()));
      responses.send(run.build());
    }
  }
}
