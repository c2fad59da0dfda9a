// Runs before the page is drawn, so that a chosen theme does not flash.
if (localStorage.theme) document.documentElement.dataset.theme = localStorage.theme;
