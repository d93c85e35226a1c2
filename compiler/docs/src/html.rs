//! The site as files. Text from the source never becomes markup: HTML in a doc comment is shown as written, a link
//! can only lead to the web or within the site, and each page forbids inline scripts besides.

use crate::links::{Links, Scope, file_name};
use crate::{Entry, Page, Site};
use pulldown_cmark::{BrokenLink, CodeBlockKind, CowStr, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

pub(crate) const FRONT_PAGE: &str = "index.html";

/// Names and contents.
pub(crate) fn files(site: &Site) -> Vec<(String, String)> {
    let writer = Writer { site, links: Links::new(site) };
    let mut files = vec![
        (FRONT_PAGE.to_string(), writer.front_page()),
        ("style.css".to_string(), include_str!("../assets/style.css").to_string()),
        ("search.js".to_string(), include_str!("../assets/search.js").to_string()),
        ("search-index.js".to_string(), writer.search_index()),
    ];
    files.extend(site.pages.iter().map(|page| (file_name(page), writer.module_page(page))));
    files
}

struct Writer<'a> {
    site: &'a Site,
    links: Links,
}

impl Writer<'_> {
    fn front_page(&self) -> String {
        let item = |page: &Page| {
            let summary = escape(&self.summary(&page.docs, Scope::of(page)));
            format!("<dt>{}</dt><dd>{summary}</dd>\n", link(&file_name(page), &page.module))
        };
        let modules: String = self.site.pages.iter().map(item).collect();
        self.document(None, &format!("{}<dl>\n{modules}</dl>\n", self.markdown(&self.site.docs, Scope::default())))
    }

    fn module_page(&self, page: &Page) -> String {
        let entries: String = page.entries.iter().map(|entry| self.entry(entry, &page.module)).collect();
        self.document(Some(page), &(self.markdown(&page.docs, Scope::of(page)) + &entries))
    }

    fn document(&self, page: Option<&Page>, body: &str) -> String {
        let title = escape(page.map_or(&self.site.title, |page| &page.module));
        let home = link(FRONT_PAGE, &self.site.title);
        let modules: String = self.site.pages.iter().map(|listed| navigation_item(listed, page)).collect();
        format!(include_str!("../assets/page.html"), title = title, home = home, modules = modules, body = body)
    }

    fn entry(&self, entry: &Entry, module: &str) -> String {
        let name = link(&format!("#{}", entry.name), &entry.name);
        let scope = Scope { module, entry: &entry.name };
        let (before, rest) = (escape(&entry.before), self.linked_types(&entry.after, scope));
        let (id, docs) = (escape(&entry.name), self.markdown(&entry.docs, scope));
        format!("<section id=\"{id}\">\n<h2><code>{before}<b>{name}</b>{rest}</code></h2>\n{docs}</section>\n")
    }

    fn linked_types(&self, signature: &str, scope: Scope) -> String {
        let is_boundary = |letter: char| !letter.is_alphanumeric() && letter != '.';
        let mut html = String::new();
        let (mut brackets, mut previous) = (Vec::new(), ' ');
        for piece in signature.split_inclusive(is_boundary) {
            let (word, boundary) = piece.split_at(piece.trim_end_matches(is_boundary).len());
            let is_tag = brackets.last() == Some(&'[') && matches!(previous, '[' | ',');
            // In `where [a.Ranked]` the name follows a variable.
            let dot = word.find('.').filter(|_| word.starts_with(char::is_lowercase));
            let (variable, word) = word.split_at(dot.map_or(0, |dot| dot + 1));
            let is_type = word.starts_with(char::is_uppercase) && (!is_tag || dot.is_some());
            html += &escape(variable);
            html +=
                &self.links.address(word, scope).filter(|_| is_type).map_or_else(|| escape(word), |to| link(to, word));
            html += &escape(boundary);
            previous = piece.trim_end().chars().last().unwrap_or(previous);
            match boundary {
                "[" | "(" | "{" => brackets.push(previous),
                "]" | ")" | "}" => _ = brackets.pop(),
                _ => {}
            }
        }
        html
    }

    /// `[name]` and `[Module.name]` are links.
    fn parse<'t>(&'t self, markdown: &'t str, scope: Scope<'t>) -> impl Iterator<Item = Event<'t>> {
        let resolve = move |broken: BrokenLink| {
            let address = self.links.address(broken.reference.trim_matches('`'), scope)?;
            Some((address.into(), "".into()))
        };
        let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
        Parser::new_with_broken_link_callback(markdown, options, Some(resolve))
    }

    fn markdown(&self, text: &str, scope: Scope) -> String {
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, self.parse(text, scope).map(tame));
        html
    }

    /// A script and not JSON, because a page that is opened from the disk may not fetch.
    fn search_index(&self) -> String {
        let mut index = Vec::new();
        for page in &self.site.pages {
            index.push([
                page.module.clone(),
                String::new(),
                self.summary(&page.docs, Scope::of(page)),
                file_name(page),
            ]);
            index.extend(page.entries.iter().map(|entry| {
                let signature = entry.after.split_whitespace().collect::<Vec<_>>().join(" ");
                let address = format!("{}#{}", file_name(page), entry.name);
                [
                    format!("{}.{}", page.module, entry.name),
                    signature,
                    self.summary(&entry.docs, Scope { module: &page.module, entry: &entry.name }),
                    address,
                ]
            }));
        }
        format!("const searchIndex = {};\n", serde_json::json!(index))
    }

    /// The first paragraph, as plain text.
    fn summary(&self, markdown: &str, scope: Scope) -> String {
        let text = |event| match event {
            Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => text.into_string(),
            Event::SoftBreak | Event::HardBreak => " ".to_string(),
            _ => String::new(),
        };
        let from_paragraph = self.parse(markdown, scope).skip_while(|event| *event != Event::Start(Tag::Paragraph));
        from_paragraph.take_while(|event| *event != Event::End(TagEnd::Paragraph)).map(text).collect()
    }
}

fn tame(mut event: Event) -> Event {
    match &mut event {
        Event::Html(html) | Event::InlineHtml(html) => return Event::Text(html.clone()),
        Event::Start(tag @ Tag::HtmlBlock) => *tag = Tag::CodeBlock(CodeBlockKind::Indented),
        Event::End(end @ TagEnd::HtmlBlock) => *end = TagEnd::CodeBlock,
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) if !is_safe_address(dest_url) => {
            *dest_url = CowStr::Borrowed("#");
        }
        // The page's title and its entries have the first two levels.
        Event::Start(Tag::Heading { level, .. }) | Event::End(TagEnd::Heading(level)) => {
            *level = HeadingLevel::try_from(*level as usize + 2).unwrap_or(HeadingLevel::H6);
        }
        _ => {}
    }
    event
}

fn is_safe_address(address: &str) -> bool {
    match address.split(['/', '?', '#']).next().and_then(|start| start.split_once(':')) {
        Some((scheme, _)) => ["http", "https", "mailto"].iter().any(|safe| scheme.eq_ignore_ascii_case(safe)),
        None => true,
    }
}

fn navigation_item(listed: &Page, current: Option<&Page>) -> String {
    let module = link(&file_name(listed), &listed.module);
    if current.is_none_or(|current| current.module != listed.module) {
        return format!("<li>{module}</li>\n");
    }
    let item = |entry: &Entry| format!("<li>{}</li>\n", link(&format!("#{}", entry.name), &entry.name));
    format!(
        "<li aria-current=\"page\">{module}<ul>\n{}</ul></li>\n",
        listed.entries.iter().map(item).collect::<String>()
    )
}

fn link(address: &str, text: &str) -> String {
    format!("<a href=\"{}\">{}</a>", escape(address), escape(text))
}

fn escape(text: &str) -> String {
    let mut html = String::new();
    pulldown_cmark_escape::escape_html(&mut html, text).expect("writing to a string cannot fail");
    html
}
