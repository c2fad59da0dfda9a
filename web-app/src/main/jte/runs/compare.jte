@import dev.turnbook.quality.runs.Run
@import dev.turnbook.webapp.page.Formats
@import dev.turnbook.webapp.runs.*
@import java.util.List
@param RunComparisonPage.Model model
!{var a = model.comparison().a();}
!{var b = model.comparison().b();}
!{var shared = model.comparison().shared();}
!{var words = new ComparisonWords(model.comparison());}
@template.layout(visit = model.visit(), title = "Runs " + a.number() + " and " + b.number() + " of " + a.suiteName(), section = "Tests", style = "runs", content = @`
<div class="stack runs">
  <a class="back small" href="${RunLinks.suite(a)}">← <bdi>${a.suiteName()}</bdi></a>
  <h1>Compare runs</h1>
  <p class="summary">${words.summary()}</p>
  @if(a.id().equals(b.id()))
    <p class="notice warn">This compares a run with itself. Choose another below.</p>
  @elseif(a.trials() == 1 || b.trials() == 1)
    <p class="notice info">${a.trials() == b.trials() ? "Both runs" : "Run " + (a.trials() == 1 ? a : b).number()} tried each case once, so chance cannot be told from change. Run the suite with <code>--trials 3</code> or more to see which cases are flaky.</p>
  @endif
  @for(var run : List.of(a, b))
    @if(run.state() != Run.State.FINISHED)<p class="notice warn">Run ${run.number()} ${run.state() == Run.State.RUNNING ? "is still running" : "was stopped"}, with ${Formats.count(run.tests().unfinished(), "unfinished test")}.</p>@endif
  @endfor
  @if(words.edited() > 0)<p class="notice warn">${Formats.count(words.edited(), "case")} ${words.edited() == 1 ? "was" : "were"} edited between the runs, so a change there may not be the agent's.</p>@endif
  <form class="row choose" method="get" action="${RunLinks.COMPARE}">
    @template.runs.choice("From", "a", model.offered(), a)
    @template.runs.choice("To", "b", model.offered(), b)
    <button>Compare</button>
  </form>
  @if(shared.cases() == 0)
    <p class="notice">No case was played to its end in both runs without an edit, so there are no figures to compare.</p>
  @else
    <section class="stack close">
      <h2>Over ${Formats.count(shared.cases(), "shared case")}</h2>
      <div class="card flush">
        <table class="sides measures">
          <thead>
            <tr>
              <th scope="col">Measure</th>
              @for(var run : List.of(a, b))<th scope="col"><a href="${RunLinks.run(run.id())}">Run ${run.number()}</a> <bdi class="wide-only">${run.label()}</bdi></th>@endfor
              <th scope="col">Difference</th>
            </tr>
          </thead>
          <tbody>
            @for(var measure : words.measures())
              <tr><th scope="row">${measure.name()}</th><td>${measure.a()}</td><td>${measure.b()}</td><td>${measure.difference()}</td></tr>
            @endfor
          </tbody>
        </table>
      </div>
      @if(!RunWords.gaps(shared.a()).isEmpty())<p class="small">Run ${a.number()}: ${RunWords.gaps(shared.a())}</p>@endif
      @if(!RunWords.gaps(shared.b()).isEmpty())<p class="small">Run ${b.number()}: ${RunWords.gaps(shared.b())}</p>@endif
      <p class="muted small">A shared case was played in both runs, and not edited between them. Tests with an error are left out, and undecided ones count as not passed. The differences are as measured, and another run may give others.</p>
    </section>
  @endif
  @for(var group : model.byChange().entrySet())
    <section class="stack close" id="${group.getKey().label()}">
      <div class="row"><h2>${ComparisonWords.title(group.getKey())} (${Formats.number(words.count(group.getKey()))})</h2><p class="muted small">${words.meaning(group.getKey())}</p></div>
      <div class="card flush">
        <table class="sides cases">
          <thead>
            <tr>
              <th scope="col">Case</th>
              @for(var run : List.of(a, b))<th scope="col"><a href="${RunLinks.run(run.id())}">Run ${run.number()}</a><span class="wide-only">: trials, cost per test, median latency</span></th>@endfor
            </tr>
          </thead>
          <tbody>
            @for(var pair : group.getValue())
              <tr>
                <th scope="row"><bdi>${pair.name()}</bdi>@if(pair.edited()) <span class="badge warn">Edited</span>@endif</th>
                @template.runs.side(a, pair.a())
                @template.runs.side(b, pair.b())
              </tr>
            @endfor
          </tbody>
        </table>
      </div>
    </section>
  @endfor
  @template.slicePager(model.cases(), model.place())
</div>
`)
