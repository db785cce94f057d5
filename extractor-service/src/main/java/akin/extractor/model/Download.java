package akin.extractor.model;

import com.google.common.base.CharMatcher;
import com.google.common.io.ByteStreams;
import com.google.common.io.MoreFiles;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Fetches from the hub the files of one model that Akin reads, and no others. */
final class Download {
  /** No ONNX file can be larger. */
  private static final long MODEL_BYTES = 2L << 30;

  private static final long SETTING_BYTES = 64 << 20;
  private static final int SILENCE_MILLIS = 120_000;

  /** The hub does not tell a missing repository from a private one. */
  private static final Set<Integer> ABSENT = Set.of(401, 403, 404);

  private final String repository;
  private final String name;
  private final Path folder;
  private String revision = "main";
  private long left = MODEL_BYTES;

  Download(URI hub, String name, Path folder) {
    this.repository = CharMatcher.is('/').trimTrailingFrom(hub.toString()) + "/" + name;
    this.name = name;
    this.folder = folder;
  }

  void run() throws IOException {
    if (!fetch(Layout.CONFIG, SETTING_BYTES)) {
      throw new BadModel(
          "neither the extractor's --models folder nor the hub has a public model of that name");
    }
    for (String network :
        ModelFiles.isClip(folder)
            ? List.of(Layout.TEXT_NETWORK, Layout.VISION_NETWORK)
            : List.of(Layout.NETWORK)) {
      fetchNetwork(network);
    }
    for (String setting : Layout.SETTINGS) {
      if (!setting.equals(Layout.CONFIG)) {
        var _ = fetch(setting, SETTING_BYTES);
      }
    }
  }

  private void fetchNetwork(String network) throws IOException {
    for (String place : Layout.places(network)) {
      if (fetch(place, MODEL_BYTES)) {
        return;
      }
    }
    throw BadModel.notExported(name);
  }

  /** Returns false if the hub lacks the file. HttpClient has no timeout for a body that stalls. */
  private boolean fetch(String file, long limit) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection)
            URI.create(repository + "/resolve/" + revision + "/" + file).toURL().openConnection();
    connection.setConnectTimeout(SILENCE_MILLIS / 8);
    connection.setReadTimeout(SILENCE_MILLIS);
    try {
      int status = connection.getResponseCode();
      if (ABSENT.contains(status)) {
        return false;
      }
      if (status != HttpURLConnection.HTTP_OK) {
        throw new IOException("the hub answered " + status + " for " + file);
      }
      // The main branch may move between two files.
      String commit = connection.getHeaderField("X-Repo-Commit");
      revision = commit != null && commit.matches("[0-9a-f]{40}") ? commit : revision;
      left -= save(connection, file, Math.min(limit, left));
      return true;
    } finally {
      connection.disconnect();
    }
  }

  private long save(HttpURLConnection connection, String file, long limit) throws IOException {
    checkSize(file, connection.getContentLengthLong(), limit);
    MoreFiles.createParentDirectories(folder.resolve(file));
    try (InputStream in = connection.getInputStream();
        FileOutputStream out = new FileOutputStream(folder.resolve(file).toFile())) {
      long size = ByteStreams.copy(ByteStreams.limit(in, limit + 1), out);
      checkSize(file, size, limit);
      out.getFD().sync();
      return size;
    }
  }

  private static void checkSize(String file, long size, long limit) {
    if (size > limit) {
      throw new BadModel(
          "its %s is too large; the limits are %d GiB in all and %d MiB for a JSON file",
          file, MODEL_BYTES >> 30, SETTING_BYTES >> 20);
    }
  }
}
