package akin.cli.folder;

import static com.google.common.base.Preconditions.checkArgument;

import akin.cli.files.MediaFiles;
import akin.common.MediaFacts;
import akin.v1.Item;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.gson.JsonPrimitive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The items whose files are gone from some folders. Any of them may turn up under a new name. */
final class Vanished {
  private final List<String> ids = new ArrayList<>();
  private final Set<Long> sizes = new HashSet<>();
  private final ListMultimap<String, Item> unclaimed = ArrayListMultimap.create();

  /** Fails if files seem to be gone only because their disk is not mounted. */
  Vanished(StoredFiles stored, MediaFiles media) throws IOException {
    Set<String> present = media.files().stream().map(MediaFiles::id).collect(Collectors.toSet());
    Set<String> volumes = new TreeSet<>();
    for (Item item : new TreeMap<>(stored.byId()).values()) {
      if (!present.contains(item.getId()) && isGone(item)) {
        ids.add(item.getId());
        sizes.add(FileFacts.size(item.getAttributesMap()));
        unclaimed.put(FileFacts.text(item, MediaFacts.SHA256), item);
        volumes.add(FileFacts.text(item, FileFacts.VOLUME));
      }
    }
    for (String volume : volumes) {
      checkMounted(volume);
    }
    for (Path folder : media.folders()) {
      checkNotEmptied(folder, media);
    }
  }

  /** A file that is only hidden, or out of this user's reach, is still there. */
  private static boolean isGone(Item item) {
    if (FileFacts.text(item, FileFacts.VOLUME).isEmpty()) {
      return false;
    }
    Path file = MediaFiles.path(item.getId());
    try {
      return !file.toRealPath().equals(file) || Files.isDirectory(file);
    } catch (IOException e) {
      return e instanceof NoSuchFileException;
    }
  }

  private static void checkMounted(String volume) throws IOException {
    Path place = MediaFiles.path(volume);
    checkArgument(
        Files.isDirectory(place) && FileFacts.mountPoint(place).equals(place),
        "%s is not mounted, so nothing was changed; mount it, or forget its files with delete --where 'volume == %s'",
        volume,
        new JsonPrimitive(volume));
  }

  private void checkNotEmptied(Path folder, MediaFiles media) {
    checkArgument(
        media.files().stream().anyMatch(file -> file.startsWith(folder))
            || ids.stream().noneMatch(id -> MediaFiles.path(id).startsWith(folder)),
        "%s has none of its files any more, as if it were not mounted, so nothing was changed; to forget them, add the folder above it",
        folder);
  }

  List<String> ids() {
    return ids;
  }

  /** Tells whether a file of some size is worth hashing. */
  boolean hasSize(long size) {
    return sizes.contains(size);
  }

  /** Returns an item with the given content, at most once each. Of copies, one of the same name. */
  synchronized @Nullable Item claim(String sha256, Path file) {
    List<Item> copies = unclaimed.get(sha256);
    int same =
        Iterables.indexOf(
            copies,
            copy -> FileFacts.text(copy, "name").equals(String.valueOf(file.getFileName())));
    return copies.isEmpty() ? null : copies.remove(Math.max(0, same));
  }
}
