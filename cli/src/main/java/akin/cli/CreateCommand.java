package akin.cli;

import static java.util.Objects.requireNonNull;

import akin.cli.files.SchemaFile;
import akin.cli.output.SchemaText;
import akin.v1.CollectionSchema;
import akin.v1.CreateCollectionRequest;
import io.grpc.StatusException;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "create", description = "Creates a collection.")
final class CreateCommand extends ClientCommand {
  @Parameters(paramLabel = "NAME", description = "The collection.")
  String name;

  @ArgGroup(multiplicity = "1")
  Definition definition;

  @Mixin PresetOptions options = new PresetOptions();

  static final class Definition {
    @Option(
        names = "--preset",
        paramLabel = "P",
        description = "A schema for media: " + PresetOptions.PRESETS + ".")
    @Nullable String preset;

    @Option(
        names = "--schema",
        paramLabel = "FILE",
        description =
            "JSON, such as {\"features\": [{\"dimension\": 128, \"distance\": \"cosine\"}]}.")
    @Nullable Path schema;
  }

  @Override
  int run(Client client) throws IOException, StatusException {
    CreateCollectionRequest.Builder request =
        CreateCollectionRequest.newBuilder().setName(name).setExtras(options.extras());
    if (definition.schema != null) {
      request.setSchema(SchemaFile.read(definition.schema));
    } else {
      request.setPreset(requireNonNull(definition.preset));
    }
    CollectionSchema schema =
        client.collections().createCollection(request.build()).getCollection().getSchema();
    out().printf("Created %s: %s.%n", name, SchemaText.features(schema));
    if (schema.getAttributesCount() > 0) {
      out().printf("Attributes: %s.%n", SchemaText.attributes(schema));
    }
    return 0;
  }
}
