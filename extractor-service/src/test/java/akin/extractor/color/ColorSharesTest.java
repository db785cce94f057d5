package akin.extractor.color;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.extractor.color.ColorShares.Share;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ColorSharesTest {
  private static final int TEAL = 0x008080;
  private static final int ORANGE = 0xffa500;

  @ParameterizedTest
  @CsvSource({
    "TEAL, 008080", "Dark Blue, 00008b", "light-goldenrod yellow, fafad2", "#F80, ff8800",
    "#12aB34, 12ab34", "dark teal, 004646", "light red, ff8080", "pale #000, a6a6a6"
  })
  void readsNames(String name, String hex) {
    assertThat(ColorNames.rgb(name)).isEqualTo(HexFormat.fromHexDigits(hex));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"60% teal, 20% orange", "#008080 60 %, ORANGE 20.0%,", "60%teal, And 20% #ffa500"})
  void aShareStandsOnEitherSide(String text) {
    assertThat(ColorShares.parse(text))
        .containsExactly(new Share(TEAL, 0.6), new Share(ORANGE, 0.2));
  }

  @Test
  void coloursWithoutASharePartTheRest() {
    assertThat(ColorShares.parse("teal")).containsExactly(new Share(TEAL, 1));
    assertThat(ColorShares.parse("teal and sandy brown, 50% orange"))
        .containsExactlyInAnyOrder(
            new Share(TEAL, 0.25), new Share(0xf4a460, 0.25), new Share(ORANGE, 0.5));
  }

  @Test
  void sharesMayAddUpToTheWholeDespiteRounding() {
    assertThat(ColorShares.parse("33.4% red, 55.7% teal, 10.9% blue")).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "60% teel | unknown colour \"teel\"",
        "#12345 | unknown colour",
        "dark | unknown colour",
        "60% teal, 50% red | add up to 110.0%",
        "100% teal and red | leaves nothing",
        "-5% teal | not one colour with a share",
        "60% teal 20% red | not one colour with a share",
        "60% | not one colour with a share",
        ", and | from 1 to 16"
      })
  void saysWhatIsWrong(String text, String message) {
    assertThatThrownBy(() -> ColorShares.parse(text))
        .hasMessageStartingWith("INVALID_ARGUMENT")
        .hasMessageContaining(message);
  }

  @Test
  void refusesWhatIsPastTheLimits() {
    assertThat(ColorShares.parse("red,".repeat(16))).hasSize(16);
    assertThatThrownBy(() -> ColorShares.parse("red,".repeat(17))).hasMessageContaining("1 to 16");
    assertThatThrownBy(() -> ColorShares.parse("1".repeat(1_001)))
        .hasMessageContaining("the limit is 1,000");
  }
}
