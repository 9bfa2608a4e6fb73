# shellcheck shell=dash
# Shows the pictures that pictures.py has drawn, before there is a system to draw any.

# Each line of a picture is one write: 0 for commands or 64 for pixels, and then the bytes.
send_on_i2c() {
    local bus="$1" address="$2"
    while read -r bytes; do
        # shellcheck disable=SC2086 # a word for each byte
        set -- $bytes
        i2ctransfer -y "$bus" "w$#@$address" "$@" 2>/dev/null || return
    done
}

send_on_spi() {
    while read -r kind bytes; do
        set_pin "$2" $((kind != 0))
        # shellcheck disable=SC2086
        printf %02x $bytes | xxd -r -p >"$1"
    done
}

# On the panel that the box last played on, or else on the usual one. Nothing is written to find out.
show() {
    wait
    local bus=i2c number=1 place=0x3c dc=- reset=- rotate=0
    for games in /dev/card4 /dev/card3; do
        mount -t ext4 -o ro,noload $games /games 2>/dev/null || continue
        [ ! -s /games/panel ] || read -r bus number place dc reset rotate </games/panel
        umount /games
    done
    if [ "$reset" != - ]; then
        for level in 0 1; do set_pin "$reset" $level && usleep 100000; done
    fi
    if [ "$bus" = spi ]; then
        send_on_spi "/dev/spidev$number.$place" "$dc" <"/pictures/$1-$rotate"
    else
        for address in $(echo "$place" | tr , ' '); do
            send_on_i2c "$number" "$address" <"/pictures/$1-$rotate"
        done
    fi
    release_pins
}

set_pin() {
    local label pin
    label=$(grep -l '^pinctrl-bcm2' /sys/class/gpio/gpiochip*/label) || return
    pin=$(($(cat "${label%label}base") + $1))
    [ -d /sys/class/gpio/gpio$pin ] || echo $pin >/sys/class/gpio/export
    if [ "$2" = 1 ]; then echo high; else echo low; fi >/sys/class/gpio/gpio$pin/direction
}

release_pins() {
    for pin in /sys/class/gpio/gpio[0-9]*; do
        [ ! -d "$pin" ] || echo "${pin##*gpio}" >/sys/class/gpio/unexport
    done
}
