"""Models of NFC tags."""

_PAGE_COUNT = 45
_READ, _WRITE = 0x30, 0xA2
_DYNAMIC_LOCK_PAGE, _CONFIG_PAGE, _ACCESS_PAGE, _PASSWORD_PAGE = 40, 41, 42, 43


class Tag:
    """An ISO 14443-A tag that reports its UID and supports no commands. The defaults are a MIFARE Classic's."""

    def __init__(self, uid: bytes, atqa: bytes = b"\x00\x04", sak: int = 0x08, ats: bytes = b"") -> None:
        self.uid = uid
        self.atqa = atqa
        self.sak = sak
        self.ats = ats
        self.active = False
        self.deaf_polls = 0  # the number of polls that it will not respond to, as if it were badly positioned

    def handle_reqa(self) -> bool:
        """Return whether the tag responds. A selected tag treats REQA as an error, and goes idle without a response."""
        self.active = not self.active
        return self.active

    def handle_command(self, command: bytes) -> bytes | None:
        """Return the response to `command`, or None for a NAK."""
        self.active = False
        return None

    def interrupt_command(self, command: bytes, progress: float) -> None:
        """Model the loss of the RF field at `progress`, from 0 to 1, through `command`."""


class BankCard(Tag):
    def __init__(self, uid: bytes) -> None:
        super().__init__(uid, b"\x00\x44", 0x20, b"\x05\x78\x80\x70\x02")


class Phone(BankCard):
    """Reports a new pseudorandom UID at each REQA."""

    def __init__(self) -> None:
        super().__init__(b"\x08\x00\x00\x01")

    def handle_reqa(self) -> bool:
        self.uid = b"\x08" + (int.from_bytes(self.uid[1:], "big") * 69069 % 0xFFFFFB).to_bytes(3, "big")
        return super().handle_reqa()


class Ntag213(Tag):
    """An NTAG213 with its factory contents."""

    def __init__(self, uid: bytes) -> None:
        super().__init__(uid, b"\x00\x44", 0x00)
        self.memory = bytearray(4 * _PAGE_COUNT)
        check_bytes = (0x88 ^ uid[0] ^ uid[1] ^ uid[2], uid[3] ^ uid[4] ^ uid[5] ^ uid[6])
        self.store(0, uid[:3] + bytes(check_bytes[:1]) + uid[3:] + bytes((check_bytes[1], 0x48, 0, 0)))
        self.store(3, b"\xe1\x10\x12\x00\x01\x03\xa0\x0c\x34\x03\x00\xfe")
        self.store(_DYNAMIC_LOCK_PAGE, b"\x00\x00\x00\xbd\x04\x00\x00\xff\x00\x00\x00\x00\xff\xff\xff\xff")
        self.written_pages: list[int] = []  # the page number of each write, in order

    @property
    def payload(self) -> bytes:
        """Pages 4 to 7."""
        return bytes(self.memory[16:32])

    def store(self, page: int, data: bytes) -> None:
        """Write `data` from `page` on, bypassing the RF interface and the lock bits."""
        self.memory[4 * page : 4 * page + len(data)] = data

    def lock(self) -> None:
        self.memory[10:12] = b"\xff\xff"

    def protect(self, reading: bool = False) -> None:
        """Require a password to write from page 4 on, and also to read if `reading` is true."""
        self.memory[4 * _CONFIG_PAGE + 3] = 4
        self.memory[4 * _ACCESS_PAGE] = 0x80 * reading

    def handle_command(self, command: bytes) -> bytes | None:
        if self.active and len(command) == 2 and command[0] == _READ:
            page_limit = (
                min(_PAGE_COUNT, self.memory[4 * _CONFIG_PAGE + 3])
                if self.memory[4 * _ACCESS_PAGE] & 0x80
                else _PAGE_COUNT
            )
            if command[1] < page_limit:
                pages = [(command[1] + offset) % page_limit for offset in range(4)]
                return b"".join(
                    bytes(4) if page >= _PASSWORD_PAGE else self.memory[4 * page : 4 * page + 4] for page in pages
                )
        if self._accepts_write(command):
            page, data = command[1], command[2:]
            if page in (2, 3, _DYNAMIC_LOCK_PAGE):  # one-time programmable bits
                data = bytes(
                    old if page == 2 and index < 2 else old | data[index]
                    for index, old in enumerate(self.memory[4 * page : 4 * page + 4])
                )
            self.store(page, data)
            self.written_pages.append(page)
            return b""
        return super().handle_command(command)

    def interrupt_command(self, command: bytes, progress: float) -> None:
        """Tear a write: the page is erased and then programmed, one bit at a time. User pages have no anti-tearing."""
        if self._accepts_write(command) and command[1] > 3:
            page = command[1]
            old = int.from_bytes(self.memory[4 * page : 4 * page + 4], "big")
            completed_mask = sum(1 << (index * 13 % 32) for index in range(int(progress * 64) % 32))
            bits = old & ~completed_mask if progress < 0.5 else int.from_bytes(command[2:], "big") & completed_mask
            self.store(page, bits.to_bytes(4, "big"))
            self.written_pages.append(page)

    def _accepts_write(self, command: bytes) -> bool:
        if not self.active or len(command) != 6 or command[0] != _WRITE:
            return False
        page = command[1]
        is_locked = 3 <= page < 16 and (self.memory[10] | self.memory[11] << 8) >> page & 1
        return 2 <= page < min(_PAGE_COUNT, self.memory[4 * _CONFIG_PAGE + 3]) and not is_locked
