{#
    What makes two identity keys the same image or video. A player's watch and embed addresses name one video, and
    the query of a media file only picks a size or defeats a cache.
#}
{% macro media_identity(key) -%}
    coalesce(
        'youtube:' || nullif(regexp_extract(
            {{ key }},
            '^https?://(?:\w+\.)?(?:youtu\.be/|youtube(?:-nocookie)?\.com/(?:(?:embed|shorts|live|v)/|watch\?(?:.*&)?v=))([\w-]+)',
            1
        ), ''),
        'vimeo:' || nullif(regexp_extract(
            {{ key }}, '^https?://(?:\w+\.)?vimeo\.com/(?:[^?]*/|moogaloop\.swf\?clip_id=)??(\d+)(?:[/?&]|$)', 1
        ), ''),
        regexp_replace({{ key }}, '(?i)^([^?]*\.(?:avif|gif|jpe?g|png|svg|webp|m3u8|m4v|mov|mp4|ogv|webm))\?.*', '\1')
    )
{%- endmacro %}
