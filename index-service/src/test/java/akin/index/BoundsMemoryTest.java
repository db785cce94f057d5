package akin.index;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class BoundsMemoryTest {
  @Test
  void aQueryThatNeedsMoreThanAllRunsAloneAndHoldsUpNoneThatNeedNothing() throws Exception {
    BoundsMemory memory = new BoundsMemory(1 << 20);
    BoundsMemory.Lease huge = memory.new Lease();
    huge.renew(1 << 30);

    Thread small = Thread.ofVirtual().start(() -> memory.new Lease().renew(1 << 10));
    while (small.isAlive() && small.getState() != Thread.State.TIMED_WAITING) {
      Thread.sleep(1);
    }
    memory.new Lease().renew(0);
    assertThat(small.isAlive()).isTrue();

    huge.close();
    small.join();
    memory.new Lease().renew(1023 << 10);
  }
}
