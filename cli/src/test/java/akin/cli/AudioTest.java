package akin.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import akin.v1.CreateCollectionRequest;
import akin.v1.FeatureValue;
import akin.v1.Hit;
import akin.v1.Item;
import akin.v1.Query;
import com.google.protobuf.ByteString;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The audio preset's default query, in one collection of tunes, words, a tone and silence. */
class AudioTest extends OneServer {
  private static final String SOUNDS = "sounds";
  private static final int TUNES = 4;
  private static final double[][] WORDS = {
    {400, 1200, 2400}, {2400, 1200, 400}, {400, 2400, 400}, {2400, 400, 2400}
  };

  @BeforeAll
  void fill() throws Exception {
    api.client
        .collections()
        .createCollection(
            CreateCollectionRequest.newBuilder().setName(SOUNDS).setPreset("audio").build());
    List<Item> items = new ArrayList<>();
    for (int i = 0; i < TUNES; i++) {
      items.add(item("tune" + i, tune(i)));
      items.add(item("word" + i, Sound.word(0.5, 120, WORDS[i])));
    }
    items.add(item("end of tune0", tune(0).cut(14, 10).withHiss(0.003)));
    items.add(item("tone", Sound.tone(0.5, 440)));
    items.add(item("silence", Sound.tone(6, 0)));
    items.add(item("click", new Sound(0.01, _ -> 0.5)));
    api.upsert(SOUNDS, items);
  }

  private static Sound tune(int seed) {
    return Sound.tune(24, seed);
  }

  private static Item item(String id, Sound sound) {
    return Item.newBuilder().setId(id).setMedia(sound.wav()).build();
  }

  private List<Hit> search(ByteString media) throws Exception {
    return api.nearest(SOUNDS, Query.newBuilder().setMedia(media).build(), 20);
  }

  @Test
  void aQuietNoisyExcerptIsFoundAtItsTimeAndNotAtANearRepeat() throws Exception {
    Random random = new Random(2);
    for (int trial = 0; trial < 12; trial++) {
      int seed = 1 + trial % (TUNES - 1);
      double start = random.nextDouble(19);
      Hit best = search(tune(seed).cut(start, 5).withHiss(0.003).times(0.1).wav()).getFirst();
      assertThat(best.getId()).isEqualTo("tune" + seed);
      assertThat(best.getLocator().getSeconds()).isCloseTo(start, within(0.05));
    }
  }

  @ParameterizedTest
  @CsvSource({"44100, 16, 1", "48000, 24, 0.01", "44100, 32, 0.002", "48000, 32, 1"})
  void aTuneMatchesAtAnyRateDepthAndLoudness(int rate, int bits, double gain) throws Exception {
    List<Hit> hits = search(tune(2).times(gain).wav(rate, bits));
    assertThat(hits.getFirst().getId()).isEqualTo("tune2");
    assertThat(hits.getFirst().getLocator().getSeconds()).isZero();
    assertThat(hits.getFirst().getDistance()).isLessThan(0.1 * hits.get(1).getDistance());
  }

  @Test
  void aWordIsFoundAtAnotherPaceAndPitchBetweenPauses() throws Exception {
    for (int i = 0; i < WORDS.length; i++) {
      Sound word = Sound.word(0.8, 150, WORDS[i]).cut(-0.2, 2).withHiss(0.0005);
      assertThat(search(word.wav(8000, 16)).getFirst().getId()).isEqualTo("word" + i);
    }
  }

  @Test
  void aStoredTuneFindsTheOneThatItOverlaps() throws Exception {
    List<Hit> hits = api.nearest(SOUNDS, Query.newBuilder().setItemId("end of tune0").build(), 1);
    assertThat(hits.getFirst().getId()).isEqualTo("tune0");
  }

  @Test
  void silenceMatchesOnlySilence() throws Exception {
    List<Hit> hits = search(Sound.tone(4, 0).withHiss(1e-5).wav());
    assertThat(hits.getFirst().getId()).isEqualTo("silence");
    assertThat(hits.getFirst().getDistance()).isZero();
    assertThat(hits.get(1).getDistance()).isGreaterThan(0.7);
    assertThat(search(tune(1).cut(3, 2).wav()).getLast().getId()).isEqualTo("silence");
    assertThat(search(tune(1).wav())).extracting(Hit::getId).doesNotContain("silence");
  }

  @Test
  void halfASecondOfToneIsFoundAndHasItsNote() throws Exception {
    assertThat(search(Sound.tone(0.7, 440).wav(44_100, 16)).getFirst().getId()).isEqualTo("tone");
    List<FeatureValue> features = api.get(SOUNDS, "tone").getFeaturesList();
    assertThat(features)
        .extracting(FeatureValue::getName)
        .containsExactly("mfcc", "timbre", "chroma");
    assertThat(features.getLast().getVector().getValues(9)).isGreaterThan(0.99f);
  }

  @Test
  void samplesThatAreNoNumbersCountAsSilence() throws Exception {
    Sound wild = new Sound(4, _ -> Double.NaN);
    assertThat(search(wild.wav(16_000, 32)).getFirst().getId()).isEqualTo("silence");
  }
}
