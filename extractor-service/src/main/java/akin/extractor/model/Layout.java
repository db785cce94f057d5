package akin.extractor.model;

import java.util.List;

/** The files of a model, as Hugging Face's libraries name them. */
final class Layout {
  static final String CONFIG = "config.json";
  static final String PREPROCESSOR = "preprocessor_config.json";
  static final String TOKENIZER = "tokenizer.json";
  static final String TOKENIZER_CONFIG = "tokenizer_config.json";
  static final String POOLING = "1_Pooling/config.json";
  static final String MODULES = "modules.json";
  static final String SENTENCE_CONFIG = "sentence_bert_config.json";
  static final String PROMPTS = "config_sentence_transformers.json";

  /** All that bears on a model's results, besides its networks. */
  static final List<String> SETTINGS =
      List.of(
          CONFIG,
          PREPROCESSOR,
          TOKENIZER,
          TOKENIZER_CONFIG,
          POOLING,
          MODULES,
          SENTENCE_CONFIG,
          PROMPTS);

  static final String NETWORK = "model.onnx";
  static final String TEXT_NETWORK = "text_model.onnx";
  static final String VISION_NETWORK = "vision_model.onnx";

  private Layout() {}

  /** Returns where a network may lie, best first. */
  static List<String> places(String network) {
    return List.of("onnx/" + network, network);
  }
}
