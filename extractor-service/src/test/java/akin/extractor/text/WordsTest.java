package akin.extractor.text;

import static java.util.Comparator.comparingInt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.v1.Cue;
import akin.v1.FeatureValue;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
  private static final List<String> SENTENCES =
      List.of(
          "The lighthouse keeper polished the lenses every morning.",
          "Die Straße führt über die Brücke zum Bahnhof.",
          "Москва стоит на реке и имеет много мостов.",
          "北京是中国的首都，有很多古老的建筑。",
          "上海是一个港口城市，人口很多。",
          "東京タワーは夜になると光ります。",
          "กรุงเทพมหานครเป็นเมืองหลวงของประเทศไทย",
          "दिल्ली भारत की राजधानी है।",
          "서울은 대한민국의 수도입니다.");

  private final Words words = new Words();

  private FeatureValue cue(String text) {
    return words.interpret(Cue.newBuilder().setWords(text).build()).getParts(0);
  }

  private static int distance(FeatureValue a, FeatureValue b) {
    BitSet bits = BitSet.valueOf(a.getBits().toByteArray());
    bits.xor(BitSet.valueOf(b.getBits().toByteArray()));
    return bits.cardinality();
  }

  @ParameterizedTest
  @CsvSource({
    "POLISHING, 0",
    "strasse, 1",
    "brucke, 1",
    "москва, 2",
    "首都, 3",
    "港, 4",
    "ﾀﾜｰ, 5",
    "เมืองหลวง, 6",
    "राजधानी, 7",
    "수도, 8"
  })
  void aWordFindsItsSentence(String word, int wanted) {
    for (int i = 0; i < SENTENCES.size(); i++) {
      int distance = distance(cue(word), Texts.with(SENTENCES.get(i), words::describe).getFirst());
      // Unrelated texts differ in 2,048 bits, give or take 32.
      assertThat(distance < 1930).as("%d from sentence %d", distance, i).isEqualTo(i == wanted);
    }
  }

  @Test
  void theBitsTellTheAngle() {
    // Half of the words are shared, so the angle is 60 degrees.
    assertThat(
            distance(
                cue(Texts.paragraph(1).substring(0, 400) + Texts.paragraph(2).substring(0, 400)),
                cue(Texts.paragraph(1).substring(0, 400) + Texts.paragraph(3).substring(0, 400))))
        .isBetween(4096 / 3 - 100, 4096 / 3 + 100);
  }

  @Test
  void aLongBookIsCoveredToItsEnd() {
    String book = Texts.book(1500);
    List<FeatureValue> parts = Texts.with(book, words::describe);
    assertThat(parts).hasSize(640);
    for (int paragraph : List.of(0, 777, 1499)) {
      String quote = Texts.paragraph(paragraph).substring(200, 264);
      FeatureValue cue = cue(quote);
      FeatureValue nearest = Collections.min(parts, comparingInt(part -> distance(cue, part)));
      assertThat(book.indexOf(quote) - nearest.getLocator().getOffset()).isBetween(0L, 2000L);
    }
    List<FeatureValue> example = Texts.with(book, words::example).getPartsList();
    assertThat(example).hasSize(32).isSubsetOf(parts);
    assertThat(example.getLast().getLocator().getOffset()).isGreaterThan(book.length() * 9L / 10);
  }

  @Test
  void refusesCuesWithoutUsableWords() {
    assertThatThrownBy(() -> cue(" ")).hasMessageContaining("no words");
    assertThatThrownBy(() -> cue("?!")).hasMessageContaining("only punctuation");
    assertThatThrownBy(() -> cue("a".repeat(10_001))).hasMessageContaining("limit of 10000");
    assertThat(words.interpret(Cue.newBuilder().setColors("red").build()).getPartsList()).isEmpty();
  }
}
