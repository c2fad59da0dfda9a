@import dev.turnbook.application.access.session.SignedInSession
@import dev.turnbook.application.settings.Release
@import gg.jte.Content
@param SignedInSession visit
@param String title
@param String section = ""
@param String style = null
@param String script = null
@param Content content
<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>${title} · Turnbook</title>
  <link rel="icon" href="/app/assets/icon.svg">
  <link rel="stylesheet" href="/app/assets/base.css">
  <link rel="stylesheet" href="/app/assets/parts.css">
  @if(style != null)<link rel="stylesheet" href="/app/assets/${style}.css">@endif
  <script src="/app/assets/theme.js"></script>
  <script type="module" src="/app/assets/app.js"></script>
  @if(script != null)<script type="module" src="/app/assets/${script}.js"></script>@endif
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
@if(visit != null)
<header class="top">
  <a class="brand" href="/app/conversations"><img src="/app/assets/icon.svg" alt="" width="22" height="22">Turnbook</a>
  <nav aria-label="Main">
    @template.navLink(href = "/app/conversations", label = "Conversations", current = section)
    @template.navLink(href = "/app/issues", label = "Issues", current = section)
    @template.navLink(href = "/app/suites", label = "Tests", current = section)
    @template.navLink(href = "/app/overview", label = "Overview", current = section)
    @template.navLink(href = "/app/audit/imports", label = "Audit", current = section)
    @if(visit.isAdmin())@template.navLink(href = "/app/settings", label = "Settings", current = section)@endif
  </nav>
  <div class="account">
    @template.signedInAs(visit)
    <button type="button" class="quiet" data-switch-theme aria-label="Switch between light and dark">◐</button>
    <form method="post" action="/app/sign-out">@template.csrf(visit, false)<button class="quiet">Sign out</button></form>
  </div>
</header>
@endif
<main id="main">
@template.notice()
${content}
</main>
<footer class="release muted">Turnbook ${Release.VERSION}</footer>
</body>
</html>
