package akin.extractor.model;

import java.net.URI;
import java.nio.file.Path;

/**
 * Where the operator lets models come from.
 *
 * @param folder holds a folder for each model, directly or two deep
 * @param hub Hugging Face, or a mirror of it
 * @param offline forbids downloads
 */
public record ModelSettings(Path folder, URI hub, boolean offline) {}
