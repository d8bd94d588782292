// The words that handles are made of. Two of them give over 50,000 names.

export const ADJECTIVES = `able agile airy alert alpine amber ample apt aqua arctic ardent artful ashen astral august
autumn avid azure balmy beige blithe blue bold bonny brainy brassy brave breezy bright brisk bronze bubbly busy calm
candid canny carved casual cheery chill chirpy civic classic clean clear clever cloudy coastal cobalt comfy cool copper
coral cosmic cozy crafty creamy crimson crisp curly cyan dainty dandy dapper daring dashing deep deft dewy direct
dreamy dusky dusty eager early earnest earthy easy elder epic even exact fabled fair famous fancy fast feisty fiery
fine firm fleet floral fluent fluffy foggy fond frank free fresh frosty frugal fuzzy gallant gentle giant gifted gilded
glad glassy glossy golden grand grassy gray great green handy happy hardy hazy hearty hidden homely honest humble icy
ideal indigo inland ivory jade jaunty jazzy jolly jovial joyful keen kind lanky leafy lean level light lilac limber
lithe lively lofty loyal lucid lucky lunar lush magic major marine mellow merry mighty mild minty misty modern modest
mossy native natty neat nifty nimble noble nordic novel oaken ochre olive ornate pastel patient peachy pearly peppy
perky placid plucky plush poised polar polite prime proud pure quaint quick quiet rainy rapid rare ready regal ripe
robust rocky rosy round royal ruby rugged russet rustic rusty sandy savvy scarlet serene shady sharp shiny silent silky
silver simple sleek slim smart smoky smooth snappy snowy snug soft solar solid sonic spicy spry starry steady stellar
stoic stormy stout sturdy subtle sunny suave sweet swift tall tawny teal tender tidal tidy tiny topaz true trusty upbeat
urban valiant vast velvet violet vital vivid warm wavy wild windy wintry wise witty woolly young zesty zippy`.split(
  /\s+/,
)

export const NOUNS = `acorn alder almond alpaca anchor antler apple arbor arrow aspen atlas atoll aurora badger bamboo
banjo barley basil bay beacon beaver beech beetle berry birch bison bluff bobcat boulder breeze bridge brook bunny
cabin cactus camel canoe canyon cape carp castle cedar cello cherry cinder citrus cliff clover comet condor cosmos
cotton cougar cove coyote crane creek cricket crocus crow cypress dahlia daisy dawn deer delta dingo dolphin dove dune
eagle egret elk elm ember emu falcon fawn fennel fern ferret fiddle field fig finch fjord flint flute forest fox galaxy
garden garnet gazelle gecko geyser ginger glacier glade glen goose grove gull harbor hare harp hawk hazel heath heron
hill holly ibex ibis iris island ivy jackal jaguar jasper jay juniper kayak kelp kestrel kite kiwi koala lagoon lake
lantern larch lark laurel ledge lemon lemur lily linden lion llama lotus lynx magpie mango mantis maple marlin marmot
marsh marten meadow melon mesa meteor mink mole moose moth myrtle nebula nectar newt nutmeg oak oasis ocean ocelot
onyx opal orbit orca orchid oriole osprey otter owl oyster palm panda panther parrot peak pear pebble pecan pelican
penguin pepper petal pigeon pine plover plum pond pony poplar poppy prairie prism puffin puma quail quartz quill rabbit
raven reed reef ridge river robin rowan saffron sage salmon seal sequoia shore sierra sloth sorrel sparrow spring
spruce squid stone stork stream summit swan tapir tern thistle thrush thyme tiger toucan trail trout tulip tundra
turtle valley viola vista walnut walrus whale willow wolf wombat wren yak yarrow zebra zephyr`.split(/\s+/)
