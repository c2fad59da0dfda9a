package dev.turnbook.query.figures.tally;

import dev.turnbook.query.figures.facts.Fact;
import dev.turnbook.query.figures.facts.Standing;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.readmodel.ChatHeader;
import dev.turnbook.query.readmodel.ChatRows;
import dev.turnbook.query.readmodel.ImportedMetadata;
import dev.turnbook.shared.json.MetadataValue;
import java.util.List;

/**
 * What a tally needs of one chat.
 *
 * @param facts with each charge priced by itself
 * @param metadata read only for a grouping by it
 */
public record ChatFacts(
    String id, Standing standing, List<Fact> facts, List<MetadataValue> metadata) {
  static ChatFacts read(ChatHeader header, ChatRows rows, Prices prices, List<Grouping> groupings) {
    boolean needsMetadata = groupings.stream().anyMatch(Grouping.ByMetadata.class::isInstance);
    return new ChatFacts(
        header.id(),
        header.figures().standing(),
        rows.facts(header.id()).stream().map(fact -> fact.settledBy(prices)).toList(),
        needsMetadata ? ImportedMetadata.valuesOf(header, rows) : List.of());
  }
}
