package akin.cli.serve;

import com.google.common.base.Ascii;
import java.io.PrintWriter;
import org.slf4j.LoggerFactory;
import org.slf4j.bridge.SLF4JBridgeHandler;
import picocli.CommandLine.Option;

/** The option that chooses the format of a service's log. */
final class LogOption {
  enum Format {
    TEXT,
    JSON
  }

  @Option(
      names = "--log-format",
      paramLabel = "FORMAT",
      description = "text, or json for an object on each line. Default: text.")
  Format format = Format.TEXT;

  /** Must come before the first logger is made, which is when logback.xml is read. */
  void apply() {
    System.setProperty("akin.log.format", Ascii.toLowerCase(format.name()));
    // gRPC logs through the JDK.
    SLF4JBridgeHandler.removeHandlersForRootLogger();
    SLF4JBridgeHandler.install();
  }

  /** Prints a line or, where a collector expects only JSON, logs it. */
  void announce(PrintWriter out, String line) {
    if (format == Format.JSON) {
      LoggerFactory.getLogger(ServiceCommand.class).info(line);
    } else {
      out.println(line);
      out.flush();
    }
  }
}
