package akin.cli;

import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The option of the commands that take a filter. */
final class WhereOption {
  @Option(
      names = "--where",
      paramLabel = "EXPR",
      converter = NotBlank.class,
      description =
          "Only items that pass this CEL filter, such as: year >= 2020 && \"red\" in tags")
  String filter = "";

  /** An unset shell variable must not pass for "no filter". */
  static final class NotBlank implements CommandLine.ITypeConverter<String> {
    @Override
    public String convert(String text) {
      if (text.isBlank()) {
        throw new CommandLine.TypeConversionException("it is empty");
      }
      return text;
    }
  }
}
