package akin.cli.folder;

import akin.cli.Backoff;
import akin.cli.Client;
import akin.cli.files.MediaFiles;
import akin.common.Limits;
import akin.v1.AttributeSchema;
import akin.v1.AttributeType;
import akin.v1.Collection;
import akin.v1.GetItemRequest;
import akin.v1.Item;
import akin.v1.ListItemsRequest;
import akin.v1.ListItemsResponse;
import com.google.gson.JsonPrimitive;
import io.grpc.Status;
import io.grpc.StatusException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a collection has of the files in some folders: their ids and attributes. */
final class StoredFiles {
  private final Client client;
  private final String collection;
  private final MediaFiles media;
  private final Map<String, Item> byId = new HashMap<>();

  StoredFiles(Client client, Collection collection, MediaFiles media) throws StatusException {
    this.client = client;
    this.collection = collection.getName();
    this.media = media;
    // A filter may name only attributes that some item has had.
    if (collection
        .getSchema()
        .getAttributesList()
        .contains(
            AttributeSchema.newBuilder()
                .setName(FileFacts.FOLDER)
                .setType(AttributeType.ATTRIBUTE_TYPE_TEXT)
                .build())) {
      for (Path folder : media.folders()) {
        list(within(folder));
      }
    }
  }

  /** Admits both spellings of {@link MediaFiles#id}. JSON's string literals are also CEL's. */
  private static String within(Path folder) {
    String plain = MediaFiles.id(folder);
    return "folder == %s || folder.startsWith(%s) || folder.startsWith(%s)"
        .formatted(
            new JsonPrimitive(plain),
            new JsonPrimitive(plain.endsWith("/") ? plain : plain + "/"),
            new JsonPrimitive(folder.toUri().toString()));
  }

  private void list(String filter) throws StatusException {
    ListItemsRequest.Builder request =
        ListItemsRequest.newBuilder()
            .setCollection(collection)
            .setFilter(filter)
            .setAttributesOnly(true)
            .setPageSize(Limits.ITEMS_PER_REQUEST);
    do {
      ListItemsResponse page = Backoff.retrying(() -> client.items().listItems(request.build()));
      page.getItemsList().forEach(item -> byId.put(item.getId(), item));
      request.setPageToken(page.getNextPageToken());
    } while (!request.getPageToken().isEmpty());
  }

  Map<String, Item> byId() {
    return byId;
  }

  /** Returns the item of a file, which a link may have put outside the folders. */
  @Nullable Item find(Path file) throws StatusException {
    String id = MediaFiles.id(file);
    return media.isInFolders(file) ? byId.get(id) : whole(id);
  }

  /** Returns an item with its features and thumbnail, or null if there is none. */
  @Nullable Item whole(String id) throws StatusException {
    try {
      GetItemRequest request =
          GetItemRequest.newBuilder().setCollection(collection).setId(id).build();
      return Backoff.retrying(() -> client.items().getItem(request)).getItem();
    } catch (StatusException e) {
      if (e.getStatus().getCode() != Status.Code.NOT_FOUND) {
        throw e;
      }
      return null;
    }
  }
}
