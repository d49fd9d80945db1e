{# The feed of one language. -#}
<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ lang }}">
  <id>{{ site.base_url }}{{ url }}</id>
  <title>{{ site.title }}</title>
  <updated>{{ updated }}</updated>
  <author><name>{{ site.title }}</name></author>
  <link rel="self" href="{{ site.base_url }}{{ url }}"/>
  <link rel="alternate" href="{{ site.base_url }}{{ home }}index.html"/>

  {%- for entry in entries %}
  {%- set page = entry.page %}
  <entry xml:lang="{{ page.lang }}">
    <id>{{ site.base_url }}{{ entry.id }}</id>
    <title>{{ page.title }}</title>
    <link rel="alternate" href="{{ site.base_url }}{{ page.url }}"/>
    <published>{{ entry.published }}</published>
    <updated>{{ entry.updated }}</updated>
    {%- for component in page.components %}
    <category term="{{ component.label }}"/>
    {%- endfor %}
    {%- set base = site.base_url %}
    {%- set no_change = " (" ~ page.fix.kind.label ~ ")" if page.fix?.no_change else "" %}
    {%- set fix_label = t.field.fix ~ no_change %}
    <summary>
      {%- if page.symptom?.text %}
        {{- <finding_plain finding={page.symptom} base /> }}
      {%- else %}
        {{- page.lead }}
      {%- endif %}
      {%- if page.fix?.text %}
        {{- "\n" }}{{ fix_label }}: {{ <finding_plain finding={page.fix} base /> }}
      {%- endif -%}
    </summary>
    {#- The same with markup, in which code keeps its lines. #}
    <content type="xhtml">
      <div xmlns="http://www.w3.org/1999/xhtml">
        {%- if page.symptom?.text %}
        {{ <finding_text finding={page.symptom} base /> }}
        {%- else %}
        <p>{{ page.lead }}</p>
        {%- endif %}
        {%- if page.fix?.text %}
        <p><b>{{ fix_label }}</b></p>
        {{ <finding_text finding={page.fix} base /> }}
        {%- endif %}
      </div>
    </content>
  </entry>
  {%- endfor %}
</feed>
