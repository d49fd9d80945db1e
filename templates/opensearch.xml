<?xml version="1.0" encoding="utf-8"?>
{#- The query is in the fragment, so that it reaches no server's log. #}
<OpenSearchDescription xmlns="http://a9.com/-/spec/opensearch/1.1/">
  <ShortName>{{ site.short_title }}</ShortName>
  <Description>{{ site.title }}</Description>
  <InputEncoding>UTF-8</InputEncoding>
  <Image type="image/svg+xml" width="16" height="16">
    {{- site.base_url }}{{ assets["favicon.svg"] -}}
  </Image>
  <Url type="text/html" method="get" template="{{ template }}"/>
</OpenSearchDescription>
