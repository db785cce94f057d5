package akin.cli.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.cli.Npy;
import akin.cli.output.Json;
import akin.v1.FeatureKind;
import akin.v1.FeatureSchema;
import akin.v1.FeatureValue;
import akin.v1.Item;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

/** Files as people and programs save them. In the tables, "~" stands for the end of a line. */
class RowFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a.csv | | | 1,2~~3, "4"~,~ | 0 [1.0, 2.0]; 1 [3.0, 4.0]
          a.CSV | | | 1,2,~3,4,~ | 0 [1.0, 2.0]; 1 [3.0, 4.0]
          a.csv | | | x,y~1e0,+2. | 0 [1.0, 2.0]
          a.csv | | --delimiter=; | 1;2 | 0 [1.0, 2.0]
          a.dat | | --format=tsv | 1\\t2 | 0 [1.0, 2.0]
          a.txt | VECTOR | | 1  2~ 3\\t4 | 0 [1.0, 2.0]; 1 [3.0, 4.0]
          a.csv | | --header | 0,1,2~.5,.5,.5 | 0 [0.5, 0.5, 0.5]
          a.csv | | --no-header | 0,1,2~.5,.5,.5 | 0 [0.0, 1.0, 2.0]; 1 [0.5, 0.5, 0.5]
          a.csv | | --no-label | 1,.5~1,.5~1,.5 | 0 [1.0, 0.5]; 1 [1.0, 0.5]; 2 [1.0, 0.5]
          a.csv | | | 1,2~1,3~1,4 | 0 [1.0, 2.0]; 1 [1.0, 3.0]; 2 [1.0, 4.0]
          a.csv | | --label-column=2 | 1,cat~2, | 0 [1.0] {label="cat"}; 1 [2.0]
          a.csv | | --attribute-columns=2,p=3 | 1,007,2~2,12,2.5 | 0 [1.0] {column2="007", p=2.0}; 1 [2.0] {column2="12", p=2.5}
          a.csv | | --attribute-columns=2,3 | 1,NA,NA~2,DE,3 | 0 [1.0] {column2="NA"}; 1 [2.0] {column2="DE", column3=3}
          a.csv | | --id-column=1 | "a,b",1~,2 | a,b [1.0]; line 2: its id is empty
          a.csv | | --label-column=3 | 1,2,7~1,7~3,4,7 | 0 [1.0, 2.0] {label=7}; line 2: it has 2 columns, but most rows have 3; 2 [3.0, 4.0] {label=7}
          a.csv | SERIES | | 1,2,NaN,nan~1,NaN,3,,~4 | 0 [1.0, 2.0]; 1 [1.0, NaN, 3.0]; 2 [4.0]
          a.csv | BITS | | True,0,1.0 | 0 a0
          a.csv | BITS | --id-column=id | id,hash~a,000000001 | a 0080
          a.csv | STRING | --id-column=id | id,name~a,"Smith, J" | a Smith, J
          a.txt | | | a b~~c | 0 a b; 2 c
          a.txt | | --format=lines | >a | 0 >a
          a.fa | | | ;note~> a b  c~ac gt~~n*~>b~>c~A1 | a ACGTN* {description="b  c"}; line 6: no sequence follows the header; line 7: the sequence has "1" at position 2, where a letter should be
          a.json | | | {"coordinates":[1.10,2],"type":"Point"} | 0 {"coordinates":[1.10,2],"type":"Point"}
          a.json | | --feature-ids | {"type":"Feature","id":9007199254740993,"geometry":{},"properties":{"a":["x"],"b":{"c":1},"d":null,"e":"1"}} | 9007199254740993 {} {a=["x"], b="{\\\\"c\\\\":1}", e="1"}
          a.json | | | {"features":[{"type":"Feature","geometry":null},{"type":"Feature","geometry":{}}],"type":"FeatureCollection"} | feature 0: it has no geometry; 1 {}
          a.jsonl | | | {"features":[{"text":"a"}]}~{} | 0 a; line 2: it has neither an id nor features
          """)
  void reads(String name, String kind, String option, String text, String expected)
      throws IOException {
    assertThat(String.join("; ", read(write(name, text), kind, option)))
        .isEqualTo(expected.translateEscapes());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a.csv | | | ~ | has no rows
          a.csv | | | 1;2~3;4 | --delimiter
          a.csv | | | 1,3d | "3d" where a number
          a.csv | | | a,1~b,2 | --id-column
          a.csv | | | x,1~1,2 | --header or --no-header
          a.csv | | | 0,1,2~.5,.5,.5 | --header or --no-header
          a.csv | | | ,0,1,2~0,5,6,7 | --header or --no-header
          a.csv | | | Title~1,2~3,4 | remove any lines above
          a.csv | | | x,ID~1,2 | --id-column 2
          a.csv | | | 0,.5~1,.5~2,.5 | --id-column 1
          a.csv | | | 1.0,.5~2.0,.5~1.0,.5 | --label-column 1
          a.csv | | | 3,.5,.5,.5,.5,.5,.5,.5,.5,.5,.5,.5,.5,.5,.5,.5,.5 | --no-label
          a.csv | | --id-column=sku | id,x~a,1 | no column named "sku"
          a.csv | | --id-column=0 | a,1 | columns 1 to 2
          a.csv | | --id-column=2 | 1,"a~2,b | line 1
          a.csv | SERIES | | 1~2~3 | along a row
          a.csv | SERIES | --label-column=1 | Title~1,2,3~1,2,3 | line 1 has no values
          a.csv | BITS | | 0,2 | where a bit should be
          a.csv | STRING | | name~a | --header or --no-header
          a.csv | | --id-property=a | 1,2 | not read as GeoJSON
          a.csv.gz | | | 1,2 | not gzipped
          a.dat | | | 1,2 | give --format
          a.txt | | | >a~ACGT | --format fasta
          a.txt | | --label-column=1 | a | not read as a table
          a.fa | | | @read~ACGT | not FASTA
          a.fa | VECTOR | | >a~A | compares vector values
          a.json | | | {"type":"Point","coordinates":[1,2,]} | not valid JSON at line 1
          a.json | | | {"type":"Point","coordinates":[1,2]}~{} | not valid JSON at line 2
          a.json | | | {"features":[{"type":"Feature","geometry":{}} | cut short
          a.json | | | {"id":"a","features":[{"text":"a"}]} | --format jsonl
          a.json | | --id-property=n | {"type":"Feature","geometry":{}} | no property "n"
          a.jsonl | | | {"id":"a"}{"id":"b"} | not one JSON object
          a.jsonl | | | {"id":"a","vector":[1]} | vector
          """)
  void refuses(String name, String kind, String option, String text, String reason) {
    assertThatThrownBy(() -> read(write(name, text), kind, option))
        .hasMessageContainingAll(name + ": ", reason);
  }

  @Test
  void readsWhatWindowsSavesButGuessesNoEncoding() throws IOException {
    Path file = folder.resolve("a.txt");
    assertThat(read(Files.writeString(file, "\ufeffé \r\nb"), null, null))
        .containsExactly("0 é ", "1 b");
    assertThat(read(Files.writeString(file, "é\r\n", UTF_16), null, null)).containsExactly("0 é");
    assertThatThrownBy(() -> read(Files.writeString(file, "é\n", ISO_8859_1), null, null))
        .hasMessageContaining("save it as UTF-8");
  }

  @ParameterizedTest
  @CsvSource({"|u1, 01ff, 01ff", "|u1, 0100, 80", "|b1, 0001, 40", "|i1, 0101, c0"})
  void tellsPackedBitsFromSingleOnes(String type, String stored, String bits) throws IOException {
    Path file =
        Npy.write(folder.resolve("a.npy"), type, false, "1, 2", HexFormat.of().parseHex(stored));
    assertThat(read(file, "BITS", null)).containsExactly("0 " + bits);
  }

  @Test
  void aMatrixKeepsDoublePrecision() throws IOException {
    assertThat(MatrixFile.read(Npy.write(folder.resolve("a.npy"), 1, 0.1))).containsExactly(0.1);
    assertThat(MatrixFile.read(write("a.txt", "[[0.1, 2],~ [3, 4]]")))
        .containsExactly(0.1, 2.0, 3.0, 4.0);
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text.replace("~", "\n").replace("\\t", "\t"));
  }

  /** Returns each row as its id, value and attributes, or else what is wrong with it. */
  private static List<String> read(Path file, String kind, String option) throws IOException {
    FileOptions options = new FileOptions();
    new CommandLine(options)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .parseArgs(option == null ? new String[0] : new String[] {option});
    FeatureSchema.Builder wanted = FeatureSchema.newBuilder();
    if (kind != null) {
      wanted.setKind(FeatureKind.valueOf("FEATURE_KIND_" + kind));
    }
    List<String> found = new ArrayList<>();
    try (RowFile rows = new RowFile(file, options, wanted.build())) {
      while (rows.hasNext()) {
        Row row = rows.next();
        try {
          found.add(describe(row.content().read()));
        } catch (IllegalArgumentException e) {
          found.add(row.place() + ": " + e.getMessage());
        }
      }
    }
    return found;
  }

  private static String describe(Item item) {
    FeatureValue value = item.getFeatures(0);
    TreeMap<String, Object> attributes = new TreeMap<>();
    item.getAttributesMap().forEach((name, each) -> attributes.put(name, Json.plain(each)));
    return item.getId()
        + " "
        + (value.hasVector() ? value.getVector().getValuesList() : "")
        + HexFormat.of().formatHex(value.getBits().toByteArray())
        + value.getText()
        + value.getGeometry()
        + (attributes.isEmpty() ? "" : " " + attributes);
  }
}
