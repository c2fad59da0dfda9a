package dev.turnbook.reader.span;

import static dev.turnbook.reader.story.TestSpan.span;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SpansTest {
  @Test
  void ofTwoCopiesTheOneThatEndsLaterWins() {
    ReceivedSpan early = span("early and longer").during(1, 2).placed(1, 0);
    ReceivedSpan late = span("late").during(1, 3).placed(1, 0);
    assertThat(Spans.distinct(List.of(early, late, early))).containsExactly(late);
  }

  @Test
  void ofCopiesThatEndTogetherArrivalOrderNeverDecides() {
    ReceivedSpan one = span("a").placed(1, 0);
    ReceivedSpan other = span("b").placed(1, 0);
    ReceivedSpan fuller = span("a").with("more", 1).placed(1, 0);
    assertThat(Spans.distinct(List.of(one, other))).isEqualTo(Spans.distinct(List.of(other, one)));
    assertThat(Spans.distinct(List.of(one, fuller, other))).containsExactly(fuller);
  }

  @Test
  void spansOfEqualResourcesShareOneInARequest() {
    var spans =
        span("a")
            .withResource("service.name", "shop")
            .over(span("b").withResource("service.name", "shop"), span("c"))
            .spans();
    var request = Spans.toRequest(spans);
    assertThat(request.getResourceSpansCount()).isEqualTo(2);
    assertThat(Spans.distinctOfStored(List.of(request.toByteArray())))
        .map(ReceivedSpan::name)
        .containsExactly("a", "b", "c");
  }

  @Test
  void aSpanWhoseParentIsMissingIsATopBelowTheRoot() {
    SpanTree tree =
        new SpanTree(span("root").over(span("gone").lost().over(span("orphan"))).spans());
    assertThat(tree.tops())
        .map(top -> top.span().name() + top.depth())
        .containsExactly("root0", "orphan1");
  }

  @Test
  void aLoopIsCutAboveItsEarliestSpan() {
    SpanTree tree =
        new SpanTree(
            List.of(
                span("c").placed(3, 2),
                span("tail").placed(1, 3),
                span("b").placed(2, 3),
                span("self").placed(4, 4)));
    assertThat(tree.topDown())
        .map(node -> node.span().name() + node.depth())
        .containsExactly("b1", "c2", "tail3", "self1");
  }
}
