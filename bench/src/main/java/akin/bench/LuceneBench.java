package akin.bench;

import akin.engine.search.Id;
import akin.engine.search.Neighbor;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.lucene104.Lucene104Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.AcceptDocs;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;
import org.jspecify.annotations.Nullable;

/**
 * Lucene's HNSW, searched below its query layer. The index is one flush, so a document's number is
 * its row. Arguments: those of {@link Workload}, the index's folder, M, and efConstruction.
 */
public final class LuceneBench implements Contender<float[]> {
  private static final String FIELD = "vector";

  private final Workload workload;
  private final Directory directory;
  private final KnnVectorsFormat format;
  private @Nullable LeafReader segment;

  private LuceneBench(Workload workload, Directory directory, KnnVectorsFormat format) {
    this.workload = workload;
    this.directory = directory;
    this.format = format;
  }

  public static void main(String[] arguments) throws Exception {
    Workload workload = Workload.of(arguments);
    KnnVectorsFormat format =
        new Lucene99HnswVectorsFormat(
            Integer.parseInt(arguments[3]), Integer.parseInt(arguments[4]));
    try (MMapDirectory directory = new MMapDirectory(Path.of(arguments[2]))) {
      directory.setPreload(MMapDirectory.ALL_FILES);
      Console.serve(workload, new LuceneBench(workload, directory, format));
    }
  }

  @Override
  public void load() throws IOException {
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setRAMBufferSizeMB(Integer.MAX_VALUE)
            .setUseCompoundFile(false)
            .setCodec(
                new Lucene104Codec() {
                  @Override
                  public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
                    return format;
                  }
                });
    // The set under cosine holds unit vectors, which the cheaper dot product ranks alike.
    VectorSimilarityFunction similarity =
        workload.distance().equals("l2")
            ? VectorSimilarityFunction.EUCLIDEAN
            : VectorSimilarityFunction.DOT_PRODUCT;
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      for (float[] vector : workload.base()) {
        writer.addDocument(List.of(new KnnFloatVectorField(FIELD, vector, similarity)));
      }
    }
  }

  @Override
  public List<List<Neighbor>> search(List<float[]> queries, Pass how) throws IOException {
    if (segment == null) {
      segment = Iterables.getOnlyElement(DirectoryReader.open(directory).leaves()).reader();
    }
    AcceptDocs all = AcceptDocs.fromLiveDocs(null, segment.maxDoc());
    ScoreDoc[] hits =
        segment.searchNearestVectors(FIELD, queries.getFirst(), how.ef(), all, Integer.MAX_VALUE)
            .scoreDocs;
    return List.of(
        Lists.transform(
            Arrays.asList(hits).subList(0, Math.min(how.k(), hits.length)),
            hit -> new Neighbor(-hit.score, Id.of(Integer.toString(hit.doc)))));
  }
}
