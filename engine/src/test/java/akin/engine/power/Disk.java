package akin.engine.power;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What a disk has been told, and what of it has been synced. It promises no more than POSIX does: a
 * file's sync covers its bytes but not its name, a folder's covers the names in it but not its own,
 * and a rename within a folder is atomic. Whatever else it was told may survive in any combination.
 */
final class Disk {
  /** The node that a free name leads to. */
  static final int NONE = -1;

  /** Up to so many unsynced changes of names, every combination is tried. */
  private static final int FEW = 4;

  private sealed interface Node {}

  private record File(ByteBuffer synced, ByteBuffer now) implements Node {}

  /** Each change sets some names at once. The first {@code synced} of them are safe. */
  private record Folder(List<Map<String, Integer>> changes, int synced) implements Node {}

  /** By number; the first is the root. */
  private final List<Node> nodes = new ArrayList<>(List.of(new Folder(List.of(), 0)));

  Disk copy() {
    Disk copy = new Disk();
    copy.nodes.clear();
    copy.nodes.addAll(nodes);
    return copy;
  }

  /** Takes a path from the root, as do all methods. */
  int find(Path path) {
    int node = 0;
    for (Path name : path) {
      if (node != NONE && !name.toString().isEmpty()) {
        node = names((Folder) nodes.get(node), () -> true).getOrDefault(name.toString(), NONE);
      }
    }
    return node;
  }

  void create(Path path, boolean folder) {
    ByteBuffer empty = ByteBuffer.allocate(0);
    nodes.add(folder ? new Folder(List.of(), 0) : new File(empty, empty));
    name(path, nodes.size() - 1);
  }

  void name(Path path, int node) {
    change(parent(path), Map.of(path.getFileName().toString(), node));
  }

  void rename(Path from, Path to) {
    int node = find(from);
    if (parent(from) == parent(to)) {
      change(
          parent(to),
          Map.of(from.getFileName().toString(), NONE, to.getFileName().toString(), node));
    } else {
      name(to, node);
      name(from, NONE);
    }
  }

  private int parent(Path path) {
    return path.getParent() == null ? 0 : find(path.getParent());
  }

  private void change(int node, Map<String, Integer> names) {
    Folder folder = (Folder) nodes.get(node);
    List<Map<String, Integer>> changes =
        Stream.concat(folder.changes().stream(), Stream.of(names)).toList();
    nodes.set(node, new Folder(changes, folder.synced()));
  }

  void write(int node, int at, ByteBuffer bytes) {
    File file = (File) nodes.get(node);
    int size = Math.max(file.now().capacity(), at + bytes.remaining());
    ByteBuffer next = ByteBuffer.wrap(Arrays.copyOf(file.now().array(), size));
    next.put(at, bytes, bytes.position(), bytes.remaining());
    nodes.set(node, new File(file.synced(), next));
  }

  void empty(int node) {
    nodes.set(node, new File(((File) nodes.get(node)).synced(), ByteBuffer.allocate(0)));
  }

  void sync(int node) {
    nodes.set(
        node,
        switch (nodes.get(node)) {
          case File file -> new File(file.now(), file.now());
          case Folder folder -> new Folder(folder.changes(), folder.changes().size());
        });
  }

  /** Returns what a process sees while the power is on. */
  Image whole() {
    return image(0, () -> true, File::now);
  }

  /** Returns some of what a cut may leave, from none of the unsynced names to all of them. */
  List<Image> cut(SplittableRandom random) {
    int unsynced = 0;
    for (Node node : nodes) {
      unsynced += node instanceof Folder folder ? folder.changes().size() - folder.synced() : 0;
    }
    LongStream choices =
        unsynced <= FEW
            ? LongStream.range(0, 1 << unsynced)
            : LongStream.concat(LongStream.of(0, -1), random.longs((1 << FEW) - 2));
    return choices.mapToObj(bits -> image(0, each(bits), file -> torn(file, random))).toList();
  }

  private static BooleanSupplier each(long bits) {
    int[] next = {0};
    return () -> (bits >>> next[0]++ & 1) == 1;
  }

  private static ByteBuffer torn(File file, SplittableRandom random) {
    if (file.now().equals(file.synced())) {
      return file.now();
    }
    byte[] now = file.now().array();
    int end = random.nextInt(now.length + 1);
    return switch (random.nextInt(4)) {
      case 0 -> file.synced();
      case 1 -> file.now();
      case 2 -> ByteBuffer.wrap(Arrays.copyOf(now, end));
      default -> {
        // The length was saved, but a stretch of the bytes was not.
        byte[] holed = now.clone();
        Arrays.fill(holed, random.nextInt(end + 1), end, (byte) 0);
        yield ByteBuffer.wrap(holed);
      }
    };
  }

  private Image image(int node, BooleanSupplier survives, Function<File, ByteBuffer> bytes) {
    return switch (nodes.get(node)) {
      case File file -> new Image.File(bytes.apply(file));
      case Folder folder -> {
        Map<String, Image> entries = new HashMap<>();
        names(folder, survives)
            .forEach((name, child) -> entries.put(name, image(child, survives, bytes)));
        yield new Image.Folder(entries);
      }
    };
  }

  private static Map<String, Integer> names(Folder folder, BooleanSupplier survives) {
    Map<String, Integer> names = new TreeMap<>();
    for (int i = 0; i < folder.changes().size(); i++) {
      if (i < folder.synced() || survives.getAsBoolean()) {
        names.putAll(folder.changes().get(i));
      }
    }
    names.values().removeIf(node -> node == NONE);
    return names;
  }

  /** Returns a disk on which all of a folder is safe. */
  static Disk of(Image image) {
    Disk disk = new Disk();
    disk.nodes.set(0, disk.load(image));
    return disk;
  }

  private Node load(Image image) {
    return switch (image) {
      case Image.File file -> new File(file.bytes(), file.bytes());
      case Image.Folder folder -> {
        Map<String, Integer> names = new HashMap<>();
        folder
            .entries()
            .forEach(
                (name, child) -> {
                  nodes.add(load(child));
                  names.put(name, nodes.size() - 1);
                });
        yield new Folder(List.of(names), 1);
      }
    };
  }
}
