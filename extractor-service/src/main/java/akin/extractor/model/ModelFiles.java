package akin.extractor.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A model's files as they are at one moment. It is cheap to make, and differs after a change. */
record ModelFiles(String name, Path folder, List<Version> versions) {
  /** One file at one moment. */
  record Version(Path path, long size, FileTime modified) {
    static Optional<Version> of(Path path) {
      try {
        BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
        return file.isRegularFile()
            ? Optional.of(new Version(path, file.size(), file.lastModifiedTime()))
            : Optional.empty();
      } catch (IOException _) {
        return Optional.empty();
      }
    }

    void checkUnchanged() {
      if (!of(path).equals(Optional.of(this))) {
        throw new BadModel("the model's %s changed while it was in use", path.getFileName());
      }
    }

    private HashCode hash() {
      try {
        return MoreFiles.asByteSource(path).hash(Hashing.sha256());
      } catch (IOException e) {
        throw new BadModel("its %s cannot be read", path.getFileName());
      }
    }
  }

  static ModelFiles of(String name, Path folder) {
    List<Version> versions = new ArrayList<>();
    Layout.SETTINGS.forEach(file -> Version.of(folder.resolve(file)).ifPresent(versions::add));
    for (String network : List.of(Layout.NETWORK, Layout.TEXT_NETWORK, Layout.VISION_NETWORK)) {
      Layout.places(network).stream()
          .flatMap(place -> Version.of(folder.resolve(place)).stream())
          .findFirst()
          .ifPresent(versions::add);
    }
    return new ModelFiles(name, folder, versions);
  }

  static boolean isClip(Path folder) {
    return Config.read(folder, Layout.CONFIG).text("model_type").orElse("").equals("clip");
  }

  Config config(String file) {
    return Config.read(folder, file);
  }

  Optional<Version> find(String file) {
    return versions.stream().filter(version -> version.path().endsWith(file)).findFirst();
  }

  Version network(String file) {
    return find(file).orElseThrow(() -> BadModel.notExported(name));
  }

  /** Returns a hash of the files' names and contents, which is the same for any copy. */
  String digest() {
    Hasher hasher = Hashing.sha256().newHasher();
    for (Version version : versions) {
      hasher.putString(version.path().getFileName().toString(), UTF_8);
      hasher.putBytes(version.hash().asBytes());
    }
    return hasher.hash().toString();
  }
}
