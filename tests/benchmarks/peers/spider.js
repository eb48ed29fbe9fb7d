// Have spider-rs follow a site's links, and print how many pages it fetched besides the home page.
// The arguments are the folder in which it is installed, and the site's origin.

const [folder, origin] = process.argv.slice(2);
const { Website } = require(`${folder}/node_modules/@spider-rs/spider-rs`);

const site = new Website(origin).withDepth(0).build();
site.crawl().then(() => console.log(site.getLinks().filter((link) => link.endsWith(".html")).length));
