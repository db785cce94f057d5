package akin.cli.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import akin.cli.Npy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NpyFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "<f2, 003c00c0, 1, -2",
    "<f4, 0000803f000000c0, 1, -2",
    ">f4, 3f800000c0000000, 1, -2",
    ">f8, 3ff0000000000000c000000000000000, 1, -2",
    "|i1, 01fe, 1, -2",
    "|u1, 01fe, 1, 254",
    "|b1, 0100, 1, 0",
    "<i2, 0100feff, 1, -2",
    ">u2, 0001fffe, 1, 65534",
    "<i4, 01000000feffffff, 1, -2",
    "<u4, 0100000000000080, 1, 2147483648",
    "<i8, 0100000000000000feffffffffffffff, 1, -2",
    "<u8, 01000000000000000000000000000080, 1, 9223372036854775808"
  })
  void readsEveryPlainType(String descr, String hex, float first, float second) throws IOException {
    assertThat(open(descr, false, "1, 2", hex)).containsExactly(new float[] {first, second});
  }

  @Test
  void readsEitherOrderAndFlatArrays() throws IOException {
    assertThat(open("|u1", false, "2, 3", "010203040506"))
        .containsExactly(new float[] {1, 2, 3}, new float[] {4, 5, 6});
    assertThat(open("|u1", true, "2, 3", "010203040506"))
        .containsExactly(new float[] {1, 3, 5}, new float[] {2, 4, 6});
    assertThat(open("|u1", false, "3,", "010203")).containsExactly(new float[] {1, 2, 3});
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "|u1; 2, 2; 010203; cut short",
        "|u1; 1, 2; 010203; more than one array",
        "|u1; 99999999999999999999, 2; 01; cut short",
        "|u1; 1, 1, 1; 01; reshape",
        "|u1; 1, 20000; 01; from 1 to 16384",
        "|O; 1, 1; 01; plain numbers",
        "<c8; 1, 1; 01; plain numbers",
        "|u1; two; 01; damaged header"
      })
  void namesWhatIsWrong(String descr, String shape, String hex, String reason) {
    assertThatThrownBy(() -> open(descr, false, shape, hex))
        .isInstanceOf(IOException.class)
        .hasMessageContaining(reason);
  }

  @ParameterizedTest
  @CsvSource({"'', not a NumPy", "'1,2,3,4,5,6,7,8', not a NumPy", "PK..............., unzip it"})
  void namesOtherFormats(String content, String reason) throws IOException {
    Path file = Files.writeString(folder.resolve("other.npy"), content);
    assertThatThrownBy(() -> new NpyFile(file)).hasMessageContaining(reason);
  }

  private NpyFile open(String descr, boolean fortran, String shape, String hex) throws IOException {
    return new NpyFile(
        Npy.write(
            Files.createTempFile(folder, "", ".npy"),
            descr,
            fortran,
            shape,
            HexFormat.of().parseHex(hex)));
  }
}
