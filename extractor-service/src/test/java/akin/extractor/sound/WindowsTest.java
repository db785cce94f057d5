package akin.extractor.sound;

import static org.assertj.core.api.Assertions.assertThat;

import akin.extractor.sound.Windows.Window;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class WindowsTest {
  private static final int HALF_AN_HOUR = 1800 * MelBands.FRAMES_A_SECOND;

  @Test
  void aLongSoundKeepsFewWindowsAndAmongThemThoseThatExcerptsAskWith() {
    List<Window> stored = windows(0, HALF_AN_HOUR);
    assertThat(stored).hasSizeBetween(Windows.MOST * 3 / 4, Windows.MOST);
    for (int start = 0; start < HALF_AN_HOUR; start += HALF_AN_HOUR / 20) {
      Window asked =
          windows(start, 1000).stream()
              .max(Comparator.comparingDouble(Window::strength))
              .orElseThrow();
      assertThat(stored)
          .contains(new Window(start + asked.frame(), asked.strength(), asked.bits()));
    }
  }

  @Test
  void aWindowIsCentredOnItsOnset() {
    Windows windows = new Windows();
    float[] bands = new float[MelBands.ALL];
    for (int frame = 0; frame < 1000; frame++) {
      Arrays.fill(bands, frame < 500 ? 0 : 1);
      windows.add(bands);
    }
    assertThat(windows.all())
        .extracting(Window::frame)
        .containsExactly(500L - Fingerprints.FRAMES / 2);
  }

  private static List<Window> windows(int start, int frames) {
    Windows windows = new Windows();
    float[] bands = new float[MelBands.ALL];
    for (int frame = start; frame < start + frames; frame++) {
      SplittableRandom random = new SplittableRandom(frame);
      for (int band = 0; band < bands.length; band++) {
        bands[band] = random.nextFloat();
      }
      windows.add(bands);
    }
    return windows.all();
  }
}
