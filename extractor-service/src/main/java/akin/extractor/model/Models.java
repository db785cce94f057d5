package akin.extractor.model;

import akin.common.Errors;
import akin.extractor.descriptor.Descriptor;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.base.Throwables;
import io.grpc.Status;

/** Finds models by name, and opens each when it is first needed. */
public final class Models implements AutoCloseable {
  /** Each holds a tokenizer at most. Their networks come and go in {@link Sessions}. */
  private static final int OPEN = 16;

  private final ModelFolder folder;
  private final Sessions sessions = new Sessions();
  private final LoadingCache<ModelFiles, Descriptor> opened =
      Caffeine.newBuilder().maximumSize(OPEN).build(this::open);

  public Models(ModelSettings settings) {
    folder = new ModelFolder(settings);
  }

  /** Returns the model for a new collection, or fails with INVALID_ARGUMENT. */
  public Descriptor named(String name) {
    return find(name, Status.INVALID_ARGUMENT);
  }

  /** Returns the very model that a collection has recorded, or fails with FAILED_PRECONDITION. */
  public Descriptor get(String name, String digest) {
    Descriptor model = find(name, Status.FAILED_PRECONDITION);
    if (!model.feature().getModelDigest().equals(digest)) {
      throw Errors.of(
          Status.FAILED_PRECONDITION,
          "the files of model \"%s\" are not those that the collection was made with; put those back in the extractor's --models folder, or make a new collection",
          name);
    }
    return model;
  }

  /** Tells whether a model for a new collection reads documents, as against pictures and video. */
  public boolean readsDocuments(String name) {
    return named(name) instanceof SentenceEncoder;
  }

  private Descriptor find(String name, Status refusal) {
    try {
      return opened.get(folder.find(name));
    } catch (BadModel e) {
      throw e.of(name, refusal);
    } catch (LinkageError e) {
      throw Errors.of(
          Status.FAILED_PRECONDITION,
          "the extractor cannot load the libraries for models, which need Linux or an ARM Mac, and a temporary folder that allows programs: %s",
          Throwables.getRootCause(e));
    }
  }

  private Descriptor open(ModelFiles files) {
    Descriptor model;
    if (ModelFiles.isClip(files.folder())) {
      model = new Clip(files, sessions);
    } else if (files.find(Layout.PREPROCESSOR).isPresent()) {
      model = new ImageEncoder(files, sessions);
    } else {
      model = new SentenceEncoder(files, sessions);
    }
    // The digest must be that of what was read.
    files.versions().forEach(ModelFiles.Version::checkUnchanged);
    return model;
  }

  @Override
  public void close() {
    sessions.close();
  }
}
