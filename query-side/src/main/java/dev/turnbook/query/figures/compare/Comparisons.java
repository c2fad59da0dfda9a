package dev.turnbook.query.figures.compare;

import dev.turnbook.query.figures.tally.FigureReader;
import dev.turnbook.query.price.Prices;
import dev.turnbook.query.price.WorkspacePrices;
import org.springframework.stereotype.Component;

/**
 * Compares two groups. Stored sums know nothing of single chats, so this reads each one's facts.
 */
@Component
public record Comparisons(FigureReader reader, WorkspacePrices prices) {

  public Comparison compare(String workspace, CompareQuery query) {
    Prices inForce = prices.of(workspace);
    Side a = query.a();
    Side b = query.b();
    ComparisonTally tally = new ComparisonTally(a, b);
    reader.forEachChat(
        workspace, query.within().during(a.period()), inForce, a.groupings(), tally::add);
    if (!b.period().equals(a.period())) {
      reader.forEachChat(
          workspace,
          query.within().during(b.period()),
          inForce,
          b.groupings(),
          chat -> {
            // A chat of both periods was added to both groups in the first pass.
            if (!a.hasActivityOf(chat)) {
              tally.add(chat);
            }
          });
    }
    return tally.result();
  }
}
