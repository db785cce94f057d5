package akin.extractor.media;

import static akin.extractor.media.Samples.bytes;
import static akin.extractor.media.Samples.ffmpeg;
import static akin.extractor.media.Samples.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.ByteStreams;
import com.google.protobuf.ByteString;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormatsTest {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252", "KOI8-R"})
  void textIsToldInAnyCharset(String charset) {
    ByteString text =
        ByteString.copyFrom("BM Grüße, привет\r\n\tP1 end\f".repeat(9), Charset.forName(charset));
    assertThat(read(text, Media::kind)).isEqualTo(Media.Kind.DOCUMENT);
    assertThat(read(text, Media::format)).isEqualTo("text");
  }

  @Test
  void somethingElseMayStartLikeText() {
    assertThat(read(bytes("%PDF-1.4\n"), Media::format)).isEqualTo("pdf");
    assertThat(Media.pictureOf(bytes("P5\n2 1\n255\nAz")).pixels())
        .containsExactly(0xff414141, 0xff7a7a7a);
  }

  @Test
  void whatIsEmptyOrUnknownIsRefused() {
    byte[] noise = new byte[5000];
    new Random(0).nextBytes(noise);
    assertThatThrownBy(() -> read(ByteString.EMPTY, Media::kind))
        .hasMessage("INVALID_ARGUMENT: it is empty");
    assertThatThrownBy(() -> read(bytes(noise), Media::kind))
        .hasMessageContaining("in a known format");
    assertThatThrownBy(() -> Media.pictureOf(bytes("notes"))).hasMessageContaining("not a picture");
  }

  @ParameterizedTest
  @CsvSource({
    "-f lavfi -i testsrc=d=1:s=64x64 -f mp4, '[SOUND, VIDEO]'",
    "-f lavfi -i sine=d=1 -f flac, [SOUND]",
    "-f lavfi -i testsrc=s=64x64 -frames:v 1 -cpu-used 8 -f avif, [PICTURE]",
    "-f lavfi -i testsrc=s=64x64 -frames:v 1 -c:v ppm -f image2pipe, [PICTURE]"
  })
  void theStartOfAFileTellsWhatItMayBe(String options, String kinds) throws IOException {
    ByteString start = ffmpeg(options).substring(0, 200);
    assertThat(new TreeSet<>(read(start, Media::possibleKinds))).hasToString(kinds);
  }

  /** The zero at its end keeps a playlist from counting as text, so that FFmpeg gets it. */
  @Test
  void aPlaylistOpensNothing(@TempDir Path folder) throws IOException {
    Path secret =
        Files.write(
            folder.resolve("secret.ts"), ffmpeg("-f lavfi -i sine=d=1 -f mpegts").toByteArray());
    try (ServerSocket server = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
      String url = "http://127.0.0.1:" + server.getLocalPort() + "/secret.ts";
      for (String target : List.of("file:" + secret, url)) {
        for (String list :
            List.of(
                "ffconcat version 1.0\nfile '%s'\n#\0",
                "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\n%s\n#EXT-X-ENDLIST\n#\0")) {
          assertThatThrownBy(() -> read(bytes(list.formatted(target)), Media::kind))
              .hasMessageContaining("in a known format");
        }
        // FFmpeg has other checks that stop those lists. Without them, the protocol is refused.
        try (Content list = Content.of(bytes("file '" + target + "'\n"))) {
          assertThatThrownBy(
                  () -> new Ffmpeg(list, 0, 0).probe("-f concat -safe 0", ByteStreams::exhaust))
              .hasMessageContaining("not on whitelist");
        }
      }
      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }
}
