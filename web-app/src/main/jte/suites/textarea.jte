@param String name
@param String text
@param boolean required = false
@param boolean focused = false
<%-- A browser drops the first line break of a textarea, which must not be the text's own. --%>
<textarea name="${name}" rows="2" dir="auto" required="${required}" autofocus="${focused}">${"\n" + text}</textarea>
