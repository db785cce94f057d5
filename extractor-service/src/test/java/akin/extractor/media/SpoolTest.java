package akin.extractor.media;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.common.Overload;
import io.grpc.Status;
import org.junit.jupiter.api.Test;

class SpoolTest {
  private static final long GIB = 1 << 30;

  private static boolean isShed(Throwable failure) {
    return Overload.isShed(Status.fromThrowable(failure));
  }

  @Test
  void aFileThatOthersCrowdOutIsShedAndOneThatCanNeverFitIsNot() {
    try (Spool first = new Spool();
        Spool second = new Spool()) {
      first.grow(50 * GIB, 100 * GIB);
      assertThatThrownBy(() -> second.grow(30 * GIB, 50 * GIB)).matches(SpoolTest::isShed);
    }
    try (Spool alone = new Spool()) {
      alone.grow(70 * GIB, 100 * GIB);
      assertThatThrownBy(() -> alone.grow(80 * GIB, 30 * GIB))
          .hasMessageContaining("disk is full")
          .matches(failure -> !isShed(failure));
    }
  }
}
