package dev.turnbook.reader.dialect;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** OpenLLMetry's query of a vector store, with an event for each document found. */
record VectorQuery(SpanFields fields) implements Dialect {
  private static final String RESULT = "db.query.result";
  private static final Set<String> STORES =
      Set.of("chroma", "chromadb", "pinecone", "qdrant", "milvus", "weaviate", "lancedb", "marqo");

  static @Nullable Dialect recognise(SpanFields span) {
    if (!span.name().endsWith(".query") && !span.name().endsWith(".search")) {
      return null;
    }
    String store = requireNonNullElse(span.nameOrId("db.system"), "").toLowerCase(Locale.ROOT);
    return STORES.contains(store)
            || span.lastEvent(RESULT) != null
            || span.lastEvent("db.query.embeddings") != null
        ? new VectorQuery(span)
        : null;
  }

  @Override
  public Activity activity() {
    return Activity.RETRIEVAL;
  }

  @Override
  public @Nullable JsonNode output(Activity activity) {
    ArrayNode documents = JsonNodeFactory.instance.arrayNode();
    for (SpanFields event : fields.events()) {
      if (event.name().equals(RESULT)) {
        ObjectNode document = documents.addObject();
        for (String name : List.of("id", "score", "distance", "document", "metadata")) {
          JsonNode value = event.asSent(RESULT + "." + name);
          if (value != null && !value.isNull()) {
            document.set(name, value);
          }
        }
      }
    }
    return documents.isEmpty() ? null : documents;
  }
}
