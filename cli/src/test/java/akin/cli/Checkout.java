package akin.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.spi.ToolProvider;

/** A stand-in for a built checkout, in which the real launcher runs the classes under test. */
final class Checkout {
  private static final String PLUG_IN = "example-plugin";

  private final Path root;
  private final List<Path> classPath =
      Splitter.on(File.pathSeparator)
          .omitEmptyStrings()
          .splitToStream(System.getProperty("java.class.path"))
          .map(Path::of)
          .toList();

  Checkout(Path root) throws IOException {
    this.root = root;
    for (String folder : List.of("scripts", "cli/src/main", "cli/target/lib")) {
      Files.createDirectories(root.resolve(folder));
    }
    for (String file :
        List.of("akin", "pom.xml", "cli/pom.xml", "scripts/env.sh", "scripts/jvm.options")) {
      Files.copy(Path.of("..", file), root.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
    }
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            classPath.stream()
                .filter(entry -> !isPlugIn(entry))
                .map(entry -> entry.toUri().toString())
                .collect(joining(" ")));
    new JarOutputStream(Files.newOutputStream(root.resolve("cli/target/lib/all.jar")), manifest)
        .close();
    Files.createFile(root.resolve("cli/target/built"));
  }

  private static boolean isPlugIn(Path entry) {
    return entry.toString().contains(PLUG_IN);
  }

  /** Writes the example plug-in's jar, which Maven may not have packed yet. */
  Path packPlugIn(Path jar) throws IOException {
    Path built = classPath.stream().filter(Checkout::isPlugIn).findFirst().orElseThrow();
    if (!Files.isDirectory(built)) {
      return Files.copy(built, jar);
    }
    assertThat(
            ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "-cf", jar.toString(), "-C", built.toString(), "."))
        .isZero();
    return jar;
  }

  /** Starts "akin serve" on any free port. Its errors go to its output. */
  Process serve(String plugIns) throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder("./akin", "serve", "--port", "0", "--data", "data")
            .directory(root.toFile())
            .redirectErrorStream(true);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("AKIN_JAVA_OPTS", "-Xmx512m -XX:TieredStopAtLevel=1");
    builder.environment().put("AKIN_PLUGINS", plugIns);
    return builder.start();
  }
}
