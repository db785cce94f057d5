package akin.index.raft;

import static org.assertj.core.api.Assertions.assertThat;

import akin.internal.v1.Standing;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Which standings prove a read index. */
class BarrierTest {
  private static Standing.Builder leader(long term, long committed, String... members) {
    return Standing.newBuilder()
        .setTerm(term)
        .setLeads(true)
        .setCommitted(committed)
        .addAllMembers(List.of(members));
  }

  private static Standing in(long term) {
    return Standing.newBuilder().setTerm(term).build();
  }

  @Test
  void aLeaderNeedsAMajorityInItsOwnTerm() {
    Standing a = leader(2, 7, "a", "b", "c").build();
    assertThat(Barrier.readIndex("b", Map.of("a", a, "b", in(2)))).hasValue(7);
    assertThat(Barrier.readIndex("a", Map.of("a", a))).isEmpty();
    assertThat(Barrier.readIndex("a", Map.of("a", a, "b", in(3), "c", in(0)))).isEmpty();
    assertThat(Barrier.readIndex("a", Map.of("a", a, "stranger", in(2)))).isEmpty();
  }

  @Test
  void aDeposedLeaderGivesWayToTheNewOne() {
    Map<String, Standing> standings =
        Map.of(
            "a",
            leader(2, 7, "a", "b", "c").build(),
            "b",
            leader(3, 9, "a", "b", "c").build(),
            "c",
            in(3));
    assertThat(Barrier.readIndex("a", standings)).hasValue(9);
  }

  @Test
  void whileMembersChangeBothMajoritiesMustAgree() {
    Standing a = leader(2, 7, "a", "d", "e").addAllFormerMembers(List.of("a", "b", "c")).build();
    assertThat(Barrier.readIndex("a", Map.of("a", a, "d", in(2)))).isEmpty();
    assertThat(Barrier.readIndex("a", Map.of("a", a, "b", in(2)))).isEmpty();
    assertThat(Barrier.readIndex("a", Map.of("a", a, "b", in(2), "d", in(2)))).hasValue(7);
  }

  @Test
  void aRemovedMemberHasNoReadIndex() {
    assertThat(Barrier.readIndex("x", Map.of("a", leader(2, 7, "a", "b", "c").build(), "b", in(2))))
        .isEmpty();
  }
}
