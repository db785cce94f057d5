package akin.common.filter;

import static akin.v1.AttributeType.ATTRIBUTE_TYPE_FLAG;
import static akin.v1.AttributeType.ATTRIBUTE_TYPE_INTEGER;
import static akin.v1.AttributeType.ATTRIBUTE_TYPE_KEYWORDS;
import static akin.v1.AttributeType.ATTRIBUTE_TYPE_NUMBER;
import static akin.v1.AttributeType.ATTRIBUTE_TYPE_TEXT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.fail;

import akin.engine.attribute.AttributeIndex;
import akin.engine.attribute.Attributes;
import akin.engine.attribute.Selection;
import akin.engine.file.FileKind;
import akin.engine.file.SectionWriter;
import akin.engine.search.Id;
import akin.v1.AttributeSchema;
import akin.v1.AttributeType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FiltersTest {
  private static final List<AttributeSchema> SCHEMA =
      List.of(
          attribute("year", ATTRIBUTE_TYPE_INTEGER),
          attribute("big", ATTRIBUTE_TYPE_INTEGER),
          attribute("price", ATTRIBUTE_TYPE_NUMBER),
          attribute("nan", ATTRIBUTE_TYPE_NUMBER),
          attribute("zero", ATTRIBUTE_TYPE_NUMBER),
          attribute("type", ATTRIBUTE_TYPE_TEXT),
          attribute("id", ATTRIBUTE_TYPE_INTEGER),
          attribute("exif.iso", ATTRIBUTE_TYPE_INTEGER),
          attribute("sold", ATTRIBUTE_TYPE_FLAG),
          attribute("tags", ATTRIBUTE_TYPE_KEYWORDS),
          attribute("lacking", ATTRIBUTE_TYPE_INTEGER),
          attribute("bytes", ATTRIBUTE_TYPE_INTEGER),
          attribute("bytes", ATTRIBUTE_TYPE_TEXT));

  private static final Attributes ITEM =
      Attributes.of(
          Map.ofEntries(
              Map.entry("year", 2020L),
              Map.entry("big", 9007199254740993L),
              Map.entry("price", 3.5),
              Map.entry("nan", Double.NaN),
              Map.entry("zero", -0.0),
              Map.entry("type", "shoe"),
              Map.entry("id", 7L),
              Map.entry("exif.iso", 200L),
              Map.entry("sold", false),
              Map.entry("tags", List.of("red", "new")),
              Map.entry("bytes", 12L)));

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
          price > 3 && year == 2020.0 && year in [2020.0] && price != 3 ; true
          big == 9007199254740993 && big > 9007199254740992.0           ; true
          big == 9007199254740992.0 || big in [9007199254740992]        ; false
          big < 18446744073709551615u && year == 2020u                  ; true
          zero == 0 && zero == 0.0 && zero >= 0 && zero in [0]          ; true
          nan < 1 || nan >= 1 || nan == nan || nan in [nan]             ; false
          nan != 1 && !(nan < 1)                                        ; true
          !(lacking > 3)                                                ; false
          lacking != 3                                                  ; false
          lacking > 3 || !sold                                          ; true
          !(lacking > 3 && sold)                                        ; true
          !has(attributes.lacking) && !has(attributes.unheardOf)        ; true
          bytes > 10 && bytes != '12' && type(bytes) == int             ; true
          !(bytes > 'a')                                                ; false
          type == 'shoe' && type.matches('^sh') && matches(type, 'e$')  ; true
          id == 'one' && attributes.id == 7                             ; true
          attributes['exif.iso'] == 200                                 ; true
          'red' in tags && !('re' in tags) && tags == ['red', 'new']    ; true
          tags.exists(id, id.startsWith('n')) && size(tags) == 2        ; true
          tags.map(year, size(year)) == [3.0, 3] && year > 3            ; true
          attributes.exists(name, name.contains('.'))                   ; true
          {'shoe': 1}[type] == 1                                        ; true
          '\\U0001F600' > '\\uFFEE'                                     ; true
          timestamp(year) + duration('1s') > timestamp(2020)            ; true
          """)
  void meansWhatTheManualSays(String expression, boolean matches) {
    Filters.check(expression, SCHEMA);

    assertThat(test(expression, ITEM)).isEqualTo(matches);
    assertThat(test("true ? (" + expression + ") : false", ITEM)).as("by CEL").isEqualTo(matches);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '^',
      textBlock =
          """
          year >                       # column 7: syntax error
          year = 2020                  # write == to compare
          year > 1 AND type == 'a=b'   # write && for AND
          year > 1 or sold             # || for OR
          year IN (1, 2)               # x in [1, 2]
          type LIKE 'a%'               # startsWith
          year IS NOT NULL             # has(attributes.x)
          has(year)                    # has(attributes.x)
          year != null                 # has(attributes.x)
          sold && yaer > 1             # column 9: unknown attribute "yaer"
          attributes.yaer > 1          # attributes["exif.iso"], attributes["id"], lacking, nan
          price > 'cheap'              # column 7: > does not apply to (double, string)
          year == '2020'               # (int, string) (year is int)
          attributes['year'] != 'a'    # (int, string)
          year in ['2020']             # in does not apply to (int, list(string))
          3 in tags                    # (int, list(string))
          tags == 'red'                # "word" in x
          id == 7                      # (string, int)
          price * 2 > 3                # write 2.0
          year + 1                     # must be true or false
          sold && year                 # bool
          type.lower() == 'a'          # unknown function "lower"
          type.matches('(a')           # column 14: bad regular expression: missing closing )
          type.matches('((a{999}){999}){999}') # too large
          type.matches('(?i)[a-\\uffff]') # U+1C80
          type.matches(r'(?i)\\x{1c84}') # U+1C80
          package == 'a' # attributes["name"]
          {type: 1}.size() == 1        # must be constants
          """)
  void mistakesAreExplainedInOneLine(String expression, String reason) {
    assertRefused(expression, reason);
  }

  @Test
  void limitsAreNamed() {
    assertRefused("type == '" + "a".repeat(Syntax.CHARACTERS) + "'", "limit is 100000");
    assertRefused("(".repeat(5000) + "sold" + ")".repeat(5000), "nested more than 32");
    assertRefused("year" + " + 1".repeat(5000) + " > 0", "nested more than 32");
    assertRefused("tags" + "[0]".repeat(5000), "nested more than 32");
    assertRefused("sold" + " || year == 1".repeat(501), "more than 1000 operations");
    assertRefused("[" + "[],".repeat(5000) + "] == []", "more than 1000 operations");
    assertRefused("sold &&\n year >", "line 2, column 8");

    String list =
        IntStream.range(0, 10_000).mapToObj(Integer::toString).collect(Collectors.joining(","));
    for (String allowed :
        List.of("year in [" + list + "]", "sold" + " || year == 2020".repeat(500))) {
      Filters.check(allowed, SCHEMA);
      assertThat(test(allowed, ITEM)).isTrue();
    }
  }

  @Test
  void aPassVouchesForNoOtherTypes() {
    Filters.check("year > 1", SCHEMA);

    assertRefused("year > '1'", "(int, string)");
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> Filters.check("year > 1", List.of(attribute("year", ATTRIBUTE_TYPE_TEXT))));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Filters.check("year > 1", List.of()))
        .withMessageContaining("has none");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "tags.exists(a, tags.exists(b, tags.exists(c, a + b == c)))",
        "[1].exists(i, tags.exists(a, tags.exists(b, a + b == '')) || 1 / 0 == 1)",
        "[text].map(s, s+s+s+s).map(s, s+s+s+s).map(s, s+s+s+s).map(s, s+s+s+s) == []",
        "text.matches('(a?){400}b')",
        "text.contains(text + 'b')",
        "'a'.matches(text)"
      })
  void aCostlyItemFailsTheQuery(String expression) {
    Attributes large =
        Attributes.of(Map.of("tags", Collections.nCopies(5000, "a"), "text", "a".repeat(900_000)));
    assertThat(test("tags.filter(t, t != '').size() == 5000 && text.matches('^b|^a')", large))
        .isTrue();

    assertThatIllegalArgumentException()
        .isThrownBy(() -> test(expression, large))
        .withMessageContaining("for item \"one\"");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n >= 10 && 20 > n",
        "!(n < 10 || n >= 20)",
        "n in [1, 2.0, 77] || attributes.n == 5",
        "s.startsWith('1') && s != '12'",
        "'t3' in tags",
        "!('t3' in tags)",
        "!even",
        "has(attributes.n)",
        "!('nothing' in attributes)"
      })
  void theIndexCountsSimpleTestsByItself(String expression, @TempDir Path folder)
      throws IOException {
    try (SectionWriter out =
        new SectionWriter(folder.resolve("s"), FileKind.SEGMENT, new UUID(0, 0))) {
      AttributeIndex.write(
          out,
          100,
          i ->
              Attributes.of(
                  Map.of(
                      "n",
                      (long) i,
                      "s",
                      "" + i,
                      "even",
                      i % 2 == 0,
                      "tags",
                      List.of("t" + i % 7))));
      Selection selection =
          Selection.of(
              Filters.compile(expression), AttributeIndex.read(out), 100, _ -> fail(), _ -> fail());

      assertThat(selection.matches()).isNotEmpty().hasSize(selection.most());
    }
  }

  private static void assertRefused(String expression, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Filters.check(expression, SCHEMA))
        .withMessageContaining(reason)
        .withMessageNotContaining("\n");
  }

  private static boolean test(String expression, Attributes item) {
    return Filters.compile(expression).test(Id.of("one"), item);
  }

  private static AttributeSchema attribute(String name, AttributeType type) {
    return AttributeSchema.newBuilder().setName(name).setType(type).build();
  }
}
